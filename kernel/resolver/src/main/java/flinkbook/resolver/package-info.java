/** The process behind %maven. */
package flinkbook.resolver;
