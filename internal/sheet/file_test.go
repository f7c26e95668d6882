package sheet

import (
	"testing"

	"zhubi/internal/problem"
)

func TestAFullGridTakesNoMore(t *testing.T) {
	for want, used := range map[string]usage{"too_many_cells": {cells: MaxCells}, "file_too_large": {textBytes: MaxFileBytes}} {
		full := grid{usage: used}
		if got := problem.CodeOf(full.add(Row{Number: 1, Cells: []string{"a"}})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
