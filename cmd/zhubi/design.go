package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam/design"
	"zhubi/internal/sheet"
)

func newDesignCommand() *cobra.Command {
	var flags designFlags
	var options design.Options
	var show string
	command := &cobra.Command{
		Use:   "design --hierarchy FILE",
		Short: "Design the shortest test that can diagnose, or check a real paper",
		Long:  "List the simplest complete Q matrices of a hierarchy: the fewest questions, at one mark for each knowledge point, that tell all knowledge states apart.",
		Example: "  zhubi design --hierarchy hierarchy.csv --all --out design.json\n" +
			"  zhubi design --ontology data-structures --points 线性表,栈和队列,数组和广义表,树和二叉树",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if !slices.Contains([]string{"matrices", "reachability", "states"}, show) {
				return fmt.Errorf("--show must be matrices, reachability or states, not %q", show)
			}
			in, err := flags.load(command)
			if err != nil {
				return err
			}
			blueprint, err := design.NewBlueprint(in.syllabus, options)
			if err != nil {
				return err
			}
			blueprint.Notes = append(blueprint.Notes, in.notes...)
			header, rows := blueprintTable(blueprint, show, flags.out.path == "")
			if err := writeDesign(command, flags.out, blueprint, header, rows); err != nil {
				return err
			}
			printNotes(command, blueprint.Notes...)
			return nil
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&options.All, "all", false, "list every simplest complete Q matrix")
	command.Flags().IntVarP(&options.Count, "number", "n", 3, "the most structured matrices, and the most unstructured ones for each")
	command.Flags().StringVar(&show, "show", "matrices", "the table to write: matrices, reachability or states; JSON has all three")
	command.AddCommand(newDesignCheckCommand(), newDesignPickCommand())
	return command
}

// blueprintTable names the points of each row for a reader, and gives a program a 0/1 column for each.
func blueprintTable(b *design.Blueprint, show string, forReading bool) (header []string, rows [][]any) {
	add := func(points []string, cells ...any) {
		if forReading {
			rows = append(rows, append(cells, strings.Join(points, "; ")))
			return
		}
		for _, name := range b.Points {
			if cells = append(cells, 0); slices.Contains(points, name) {
				cells[len(cells)-1] = 1
			}
		}
		rows = append(rows, cells)
	}
	switch show {
	case "reachability":
		header = []string{"knowledge_point"}
		for k, column := range b.Reachability {
			add(column, b.Points[k])
		}
	case "states":
		header = []string{"state"}
		for n, state := range b.AllowedStates {
			add(state, n+1)
		}
	default:
		header = []string{"matrix", "kind", "item_id", "max_score"}
		for n, m := range b.Structured {
			for j, item := range m.Items {
				add(item, fmt.Sprintf("S%d", n+1), "structured", j+1, len(item))
			}
			for u, items := range m.Unstructured {
				for j, item := range items {
					add(item, fmt.Sprintf("S%d-U%d", n+1, u+1), "unstructured", j+1, len(item))
				}
			}
		}
	}
	if forReading {
		return append(header, "knowledge_points"), rows
	}
	return append(header, b.Points...), rows
}

// writeDesign writes the whole result as JSON, and its table in any other format.
func writeDesign(command *cobra.Command, out output, result any, header []string, rows [][]any) error {
	if out.format == sheet.JSON {
		return out.write(command, func(w io.Writer) error { return json.NewEncoder(w).Encode(result) })
	}
	if out.path == "" && len(rows) == 0 {
		return nil
	}
	return out.writeTable(command, header, rows)
}
