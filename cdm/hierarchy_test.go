package cdm

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// hierarchyOf reads links such as "ab bc" among one-letter points.
func hierarchyOf(points, edges string) (Hierarchy, error) {
	var links []Link
	for _, edge := range strings.Fields(edges) {
		links = append(links, Link{edge[:1], edge[1:]})
	}
	return NewHierarchy(strings.Split(points, ""), links)
}

func faultOf(err error) Fault {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Fault
	}
	return ""
}

func TestAllowedStates(t *testing.T) {
	for edges, want := range map[string]int{"": 64, "ab bc cd de ef": 7, "fe ed dc cb ba": 7, "ab bc cd ce df ef": 8, "ab ac ad ae af": 33} {
		h, err := hierarchyOf("abcdef", edges)
		if err != nil {
			t.Fatal(err)
		}
		states, err := h.States(6, 64)
		lacksPrerequisite := func(s State) bool {
			return slices.ContainsFunc(s.Points(), func(k int) bool { return !s.Covers(StateOf(h.Prerequisites(k)...)) })
		}
		if err != nil || len(states) != want || slices.ContainsFunc(states, lacksPrerequisite) {
			t.Errorf("%q: %b, %v; want %d allowed states", edges, states, err, want)
		}
		if _, err := h.States(6, want-1); faultOf(err) != TooManyStates {
			t.Errorf("%q past the limit: %v", edges, err)
		}
	}
}

func TestReachability(t *testing.T) {
	h, _ := hierarchyOf("abcd", "ab bc")
	if got := h.Reachability(4); !slices.Equal(got, []State{0b1, 0b11, 0b111, 0b1000}) {
		t.Errorf("got %b", got)
	}
}

func TestBadHierarchies(t *testing.T) {
	for edges, want := range map[string]string{
		"da ab bc ca": "cdm: cycle of prerequisites: a, b, c, a",
		"bb":          "cdm: cycle of prerequisites: b, b",
		"az":          "cdm: unknown knowledge point: z",
	} {
		if _, err := hierarchyOf("abcd", edges); err == nil || err.Error() != want {
			t.Errorf("%q: %v, want %s", edges, err, want)
		}
	}
}
