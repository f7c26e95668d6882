package main

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"zhubi/grader"
	"zhubi/internal/labelled"
	"zhubi/internal/lists"
)

// miss is the mean error on one question's compared answers, as shares of full marks.
type miss struct{ total, large, point float64 }

// row holds each question's misses after the same marks, given as totals and as ticks.
type row struct{ totals, ticks []miss }

func (r *row) add(ctx context.Context, marker *grader.Marker, points []grader.Point, marked, compared []answer) error {
	marks := lists.Map(marked, func(a answer) grader.Mark { return a.mark(points) })
	byTicks, err := measure(ctx, marker, points, marks, compared)
	if err != nil {
		return err
	}
	for i := range marks {
		marks[i].Ticks = nil
	}
	byTotals, err := measure(ctx, marker, points, marks, compared)
	r.totals, r.ticks = append(r.totals, byTotals), append(r.ticks, byTicks)
	return err
}

func measure(ctx context.Context, marker *grader.Marker, points []grader.Point, marks []grader.Mark, compared []answer) (m miss, err error) {
	if marker, err = marker.WithMarks(ctx, marks); err != nil {
		return m, err
	}
	results, err := marker.Grade(ctx, lists.Map(compared, func(a answer) string { return a.text })...)
	each := 1 / float64(len(compared))
	for i, result := range results {
		gap := math.Abs(result.Score-compared[i].mark(points).Score) / labelled.FullMarks
		if m.total += each * gap; gap > grader.LargeError+1e-9 {
			m.large += each
		}
		for p, point := range result.AddedUp(labelled.FullMarks).Points {
			m.point += each * math.Abs(point.Earned/point.Marks-compared[i].credits[p]) / float64(len(points))
		}
	}
	return m, err
}

func (r row) String() string {
	both := func(of func(miss) float64) string {
		return fmt.Sprintf("%.3f\t%.3f", stat.Mean(lists.Map(r.totals, of), nil), stat.Mean(lists.Map(r.ticks, of), nil))
	}
	gains := make([]float64, len(r.totals))
	for i := range gains {
		gains[i] = r.totals[i].total - r.ticks[i].total
	}
	gain, deviation := stat.MeanStdDev(gains, nil)
	return fmt.Sprintf("%s\t%.3f ± %.3f\t%s\t%s", both(func(m miss) float64 { return m.total }), gain, stat.StdErr(deviation, float64(len(gains))),
		both(func(m miss) float64 { return m.large }), both(func(m miss) float64 { return m.point }))
}
