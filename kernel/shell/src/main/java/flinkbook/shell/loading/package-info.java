/** Loads user classes and libraries. */
package flinkbook.shell.loading;
