/** The kernel: wires the Jupyter protocol, the evaluator and the magics together. */
package flinkbook.shell;
