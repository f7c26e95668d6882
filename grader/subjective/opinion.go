package subjective

import (
	"slices"

	"zhubi/grader/evidence"
	"zhubi/grader/scheme"
)

// Ways returns the alternative answers of all the references, in the order in which opinions are taken.
func (m *Marker) Ways() []scheme.Way {
	ways := make([]scheme.Way, len(m.ways))
	for i, way := range m.ways {
		ways[i] = way.Way
	}
	return ways
}

// WithOpinions returns the reading with a second marker's opinion on each point of each way. If alone is set, there is
// no other evidence.
func (r *Reading) WithOpinions(opinions []evidence.Opinion, alone bool) *Reading {
	judged := *r
	judged.observations = make([][]evidence.Observation, len(r.observations))
	for i, way := range r.marker.ways {
		judged.observations[i] = slices.Clone(r.observations[i])
		showsWorking := r.answer.ShowsWorking(way)
		for j, point := range way.Points {
			if alone {
				judged.observations[i][j] = opinions[j].Observation()
			} else {
				judged.observations[i][j] = opinions[j].Beside(&r.observations[i][j], point.Kind, showsWorking)
			}
		}
		opinions = opinions[len(way.Points):]
	}
	return &judged
}
