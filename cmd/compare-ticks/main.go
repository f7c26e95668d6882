// Command compare-ticks measures how much more the grader learns from ticks on points than from totals. Both are
// simulated from the labels on the project's own answers.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"text/tabwriter"

	"zhubi/grader"
	"zhubi/internal/labelled"
	"zhubi/nlp"
)

// The adapter was tuned on most of the questions, so they are marked by words. The grader's weights were fitted to fold 0,
// and the constants for learning from ticks were chosen on folds 0 to 2.
const firstFold, lastFold = 3, 5

func main() {
	own := flag.String("own", "tuning/data", "the `folder` of the project's labelled answers")
	flag.Parse()
	questions, err := labelled.ReadFolder(*own)
	if err == nil {
		err = run(context.Background(), questions, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare-ticks:", err)
		os.Exit(1)
	}
}

// scenario is a kind of class. The answers after the most that are ever marked are the ones compared.
type scenario struct {
	name     string
	class    func(labelled.Question) []answer
	marked   []int
	compared int
}

func run(ctx context.Context, questions []labelled.Question, out io.Writer) error {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		return err
	}
	g, err := grader.New(grader.Config{Segmenter: segmenter})
	if err != nil {
		return err
	}
	questions = slices.DeleteFunc(slices.Clone(questions), func(q labelled.Question) bool {
		return len(q.Points) < 2 || q.Fold() < firstFold || q.Fold() > lastFold
	})
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "class\tquestions\tmarks\tMAE from totals\tfrom ticks\tgain ± SE\tlarge from totals\tfrom ticks\tpoint MAE from totals\tfrom ticks")
	for _, s := range []scenario{{"as written", asWritten, []int{0, 3, 6}, 2}, {"recombined", recombined, []int{0, 4, 8, 16}, 8}} {
		rows, err := s.play(ctx, g, questions)
		if err != nil {
			return err
		}
		for i, r := range rows {
			fmt.Fprintf(table, "%s\t%d\t%d\t%s\n", s.name, len(r.totals), s.marked[i], r)
		}
	}
	return table.Flush()
}

func (s scenario) play(ctx context.Context, g *grader.Grader, questions []labelled.Question) ([]row, error) {
	rows, random, most := make([]row, len(s.marked)), rand.New(rand.NewPCG(1, 1)), slices.Max(s.marked)
	for _, q := range questions {
		class := s.class(q)
		if len(class) < most+s.compared {
			continue
		}
		random.Shuffle(len(class), func(i, j int) { class[i], class[j] = class[j], class[i] })
		marker, err := g.Compile(ctx, q.AsPoints())
		if err != nil {
			return nil, err
		}
		// A picture's result lists the points as the scheme was read, which must be as they were labelled.
		unread, err := marker.Grade(ctx, "[图片]")
		if err != nil {
			return nil, err
		}
		points := unread[0].Checklist(labelled.FullMarks)
		if len(points) != len(q.Points) {
			continue
		}
		for i, n := range s.marked {
			if err := rows[i].add(ctx, marker, points, class[:n], class[most:most+s.compared]); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}
