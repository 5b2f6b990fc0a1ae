/** Compiles and runs whole Java source files, from cells and from disk. */
package flinkbook.shell.programs;
