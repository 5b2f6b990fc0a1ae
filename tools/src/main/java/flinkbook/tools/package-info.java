/** The commands behind the launcher, which also run from the archive with only a JDK. */
package flinkbook.tools;
