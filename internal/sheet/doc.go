// Package sheet reads and writes tables of cells, as CSV and XLSX. The packages below it say what a table means.
//
// Every reader starts from [ReadTable], which deals with encodings, separators, sheets and title rows.
// Refusals and warnings are [problem.Problem] values that name the file, row, column and remedy.
package sheet
