/** The sockets and streams between Jupyter and the kernel. */
package flinkbook.shell.protocol;
