package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/wholefile"
)

// output is the value of --out: a file whose extension gives its format, "-" for plain CSV, or nothing for a table to read.
type output struct {
	path   string
	format sheet.Format
}

func (o *output) register(command *cobra.Command) {
	command.Flags().Var(o, "out", "write to this .csv, .xlsx or .json `file`; - writes plain CSV to standard output")
}

func (o *output) String() string { return o.path }
func (o *output) Type() string   { return "file" }

// Set refuses an unknown format before any work is done.
func (o *output) Set(path string) (err error) {
	o.path = path
	o.format, err = sheet.FormatOf(path)
	return err
}

// spare refuses an output that is one of the inputs.
func (o *output) spare(inputs ...string) error {
	target, err := os.Stat(o.path)
	for _, input := range inputs {
		if source, sourceErr := os.Stat(input); err == nil && sourceErr == nil && os.SameFile(target, source) {
			return fmt.Errorf("the output would overwrite %s, which is an input; choose another name", input)
		}
	}
	return nil
}

// write sends what fill writes to the output.
func (o *output) write(command *cobra.Command, fill func(io.Writer) error) error {
	if o.path != "" && o.path != "-" {
		wholefile.Sweep(o.path)
		return writeFile(o.path, fill)
	}
	buffered := bufio.NewWriter(command.OutOrStdout())
	return errors.Join(fill(buffered), buffered.Flush())
}

// writeTable writes a small table, aligned for reading if no file was named.
func (o *output) writeTable(command *cobra.Command, header []string, rows [][]any) error {
	return o.write(command, func(w io.Writer) error {
		if o.path != "" {
			return sheet.WriteTable(w, o.format, header, rows)
		}
		lines := [][]string{header}
		for _, row := range rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				if cell != nil {
					cells[i] = fmt.Sprint(cell)
				}
			}
			lines = append(lines, cells)
		}
		return writeAligned(w, lines)
	})
}

// writeFile replaces a file in one step, so that a failure leaves no partial one. Only its owner can read it.
func writeFile(path string, fill func(io.Writer) error) error {
	return wholefile.Write(path, func(file *os.File) error {
		buffered := bufio.NewWriterSize(file, 1<<16)
		return errors.Join(fill(buffered), buffered.Flush())
	})
}

// writeAligned pads columns by their width on a terminal, where a Chinese character takes two places.
func writeAligned(w io.Writer, lines [][]string) error {
	var widths []int
	for _, cells := range lines {
		for i := range cells {
			if cells[i] = printable(cells[i]); i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], displayWidth(cells[i]))
		}
	}
	for _, cells := range lines {
		var line strings.Builder
		for i, cell := range cells {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-displayWidth(cell)+2))
		}
		if _, err := fmt.Fprintln(w, strings.TrimRight(line.String(), " ")); err != nil {
			return err
		}
	}
	return nil
}

// printable keeps users' text from moving the cursor or sending commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func displayWidth(text string) (places int) {
	for _, r := range text {
		places++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			places++
		}
	}
	return places
}

// listedWarnings is the number of warnings of one kind that are printed.
const listedWarnings = 10

func warn(command *cobra.Command, warnings []problem.Problem) {
	counts := map[string]int{}
	for _, warning := range warnings {
		if counts[warning.Code]++; counts[warning.Code] <= listedWarnings {
			command.PrintErrln("warning:", printable(warning.Error()))
		}
	}
	for _, warning := range warnings {
		if more := counts[warning.Code] - listedWarnings; more > 0 {
			command.PrintErrf("warning: %d more of the kind %s\n", more, warning.Code)
			delete(counts, warning.Code)
		}
	}
}

// checkOutputs refuses outputs that would overwrite an input or each other. Flags names them for the message.
func checkOutputs(inputs []string, flags string, outputs ...output) error {
	var taken []string
	for _, o := range outputs {
		if o.path == "" {
			continue
		}
		path, err := filepath.Abs(o.path)
		switch {
		case err != nil:
			return err
		case slices.Contains(taken, path):
			return fmt.Errorf("%s need different names", flags)
		}
		if err := o.spare(inputs...); err != nil {
			return err
		}
		taken = append(taken, path)
	}
	return nil
}
