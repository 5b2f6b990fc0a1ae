/** The course's notebooks: their order, their links, and their handouts. */
package flinkbook.tools.course;
