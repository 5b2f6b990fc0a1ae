/** Turns what a cell threw into the error that the user reads. */
package flinkbook.shell.report;
