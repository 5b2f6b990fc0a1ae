/** The benchmarks. They drive real kernels over the Jupyter protocol, and check every result that they time. */
package flinkbook.tools.bench;
