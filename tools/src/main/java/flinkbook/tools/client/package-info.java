/** A Jupyter client that drives a real kernel process, for handouts, checks, benchmarks and tests. */
package flinkbook.tools.client;
