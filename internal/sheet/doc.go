// Package sheet reads the CSV and XLSX files that teachers hold, and writes CSV, XLSX and JSON.
//
// Every reader starts from [ReadTable], which deals with encodings, separators, sheets and title rows.
// Refusals and warnings are [problem.Problem] values that name the file, row, column and remedy.
package sheet
