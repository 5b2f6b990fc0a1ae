/** Compiles a cell with JShell and runs it. */
package flinkbook.shell.eval;
