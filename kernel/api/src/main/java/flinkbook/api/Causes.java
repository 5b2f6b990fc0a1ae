package flinkbook.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An exception and its causes, outermost first. */
public record Causes(List<Throwable> chain) {

    public static Causes of(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable next = thrown; next != null && !chain.contains(next); next = next.getCause()) {
            chain.add(next);
        }
        return new Causes(chain);
    }

    /** The innermost cause, unless a {@link UserError} on the way already says what is wrong. */
    public Throwable root() {
        return find(UserError.class).map(Throwable.class::cast).orElse(chain.get(chain.size() - 1));
    }

    public <T extends Throwable> Optional<T> find(Class<T> type) {
        return chain.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
