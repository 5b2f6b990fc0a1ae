package flinkbook.shell.programs;

import flinkbook.api.UserError;
import flinkbook.shell.eval.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The source folders on disk that programs may draw on, by package. Files are read when a compilation needs them. */
final class SourceTrees {
    private static final Set<String> SKIPPED = Set.of(".git", ".idea", ".ipynb_checkpoints", "node_modules");
    private static final int MAX_ENTRIES = 500_000;

    /** What a tree holds. */
    record Found(int files, List<Path> resourceFolders) {}

    private final Map<String, Set<Path>> folders = new HashMap<>();
    private final Set<Path> roots = new LinkedHashSet<>();

    boolean isEmpty() {
        return roots.isEmpty() && folders.isEmpty();
    }

    Found add(Path tree) {
        List<Path> resources = new ArrayList<>();
        if (tree.endsWith("java") && Files.isDirectory(tree.resolveSibling("resources"))) {
            resources.add(tree.resolveSibling("resources"));
        }
        int[] filesAndEntries = {0, 0};
        Set<Path> known = new HashSet<>();
        try {
            Files.walkFileTree(tree, new SimpleFileVisitor<Path>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    if (folder.endsWith(Path.of("main", "resources")) || folder.equals(tree.resolve("resources"))) {
                        resources.add(folder);
                    }
                    return SKIPPED.contains(String.valueOf(folder.getFileName()))
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (++filesAndEntries[1] > MAX_ENTRIES) {
                        throw new UserError(tree + " holds more than 500,000 files. Name the project's own folder.");
                    }
                    if (isJava(file)) {
                        filesAndEntries[0]++;
                        if (known.add(file.resolveSibling(""))) {
                            addFolderOf(file);
                        }
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Found(filesAndEntries[0], resources);
    }

    /** Adds a file's folder under the file's package, and returns the root of its packages, if its path shows one. */
    Optional<Path> addFolderOf(Path file) {
        String packageName = SourceText.packageOf(skim(file));
        Path folder = file.resolveSibling("");
        folders.computeIfAbsent(packageName, name -> new LinkedHashSet<>()).add(folder);
        if (packageName.isEmpty() || !folder.endsWith(packageName.replace('.', '/'))) {
            return Optional.empty();
        }
        Path root = folder.resolve("../".repeat(packageName.split("\\.", -1).length))
                .normalize();
        roots.add(root);
        return Optional.of(root);
    }

    /** The files of a package by class name. Where modules repeat a class, the one nearest to {@code near} wins. */
    Map<String, Path> filesIn(String packageName, Path near) {
        Set<Path> candidates = new LinkedHashSet<>(folders.getOrDefault(packageName, Set.of()));
        if (!packageName.isEmpty()) {
            roots.forEach(root -> candidates.add(root.resolve(packageName.replace('.', '/'))));
        }
        Map<String, Path> found = new HashMap<>();
        candidates.stream().filter(Files::isDirectory).sorted(nearestTo(near)).forEach(folder -> {
            List<Path> files = javaFilesIn(folder);
            files.forEach(
                    file -> found.putIfAbsent(String.valueOf(file.getFileName()).replaceFirst("\\.java$", ""), file));
            files.forEach(file -> Unit.likelyTypes(skim(file)).forEach(type -> found.putIfAbsent(type, file)));
        });
        return found;
    }

    /** The file on disk that a pasted program seems to come from. */
    Optional<Path> homeOf(Unit unit) {
        return folders.getOrDefault(unit.packageName(), Set.of()).stream()
                .flatMap(folder -> Unit.likelyTypes(unit.text()).stream().map(type -> folder.resolve(type + ".java")))
                .filter(Files::exists)
                .min(Comparator.comparing(
                        file -> !skim(file).strip().equals(unit.text().strip())));
    }

    static Comparator<Path> nearestTo(Path near) {
        return Comparator.comparingInt(path -> -sharedDepth(path, near));
    }

    private static int sharedDepth(Path a, Path b) {
        int depth = 0;
        while (depth < Math.min(a.getNameCount(), b.getNameCount())
                && a.getName(depth).equals(b.getName(depth))) {
            depth++;
        }
        return depth;
    }

    private static List<Path> javaFilesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(SourceTrees::isJava).sorted().toList();
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    private static boolean isJava(Path file) {
        return file.toString().endsWith(".java") && !file.toString().endsWith("-info.java");
    }

    /** A neighbour that cannot be read must do no harm; it is only an error once it is needed. */
    private static String skim(Path file) {
        try {
            return SourceText.normalize(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
        } catch (IOException unreadable) {
            return "";
        }
    }
}
