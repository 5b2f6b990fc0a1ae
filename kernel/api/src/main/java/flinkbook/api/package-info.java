/** The few hooks between the shell, which runs cells, and the helper, which runs Flink. */
package flinkbook.api;
