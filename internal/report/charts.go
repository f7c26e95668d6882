package report

import (
	"slices"

	"zhubi/internal/exam/statistics"
)

// The band chart's layout, in the units of its view box.
const (
	bandPitch   = 96
	bandFloor   = 196
	tallestBand = 160
)

type column struct {
	X, Y, Height, Middle int
	Range                string
	Students             int
	Share                float64
	Failing              bool
}

type bandChart struct {
	Columns              []column
	Width, Floor, PassAt int
}

func (p classPage) Bands() bandChart {
	totals := p.Stats.Totals
	passing := int(statistics.PassRate * 10)
	chart := bandChart{Width: len(totals.Bands) * bandPitch, Floor: bandFloor, PassAt: passing * bandPitch}
	for band, students := range totals.Bands {
		height := max(min(students, 1), tallestBand*students/slices.Max(totals.Bands[:]))
		chart.Columns = append(chart.Columns, column{
			X: band*bandPitch + 14, Y: bandFloor - height, Height: height, Middle: band*bandPitch + bandPitch/2,
			Range: p.Summary.BandRange(band), Students: students, Share: float64(students) / float64(totals.Students), Failing: band < passing,
		})
	}
	return chart
}

// stretch is a part of a bar, in shares of its length.
type stretch struct {
	Level               statistics.Level
	Start, Size, Middle float64
	Students            int
}

// Levels divides a bar among the students at each level of mastery.
func (classPage) Levels(k statistics.PointFigures) []stretch {
	var parts []stretch
	start, all := 0.0, float64(k.Mastered+k.Uncertain+k.Weak)
	for _, part := range []stretch{{Level: statistics.Mastered, Students: k.Mastered}, {Level: statistics.Uncertain, Students: k.Uncertain}, {Level: statistics.Weak, Students: k.Weak}} {
		if part.Students > 0 {
			part.Start, part.Size = start, float64(part.Students)/all
			part.Middle, start = start+part.Size/2, start+part.Size
			parts = append(parts, part)
		}
	}
	return parts
}

// Spread runs from a class's lowest total to its highest, through the mean.
func (p classPage) Spread(totals *statistics.Totals) stretch {
	full := p.Summary.FullMarks
	return stretch{Start: totals.Lowest / full, Size: (totals.Highest - totals.Lowest) / full, Middle: totals.Rate}
}
