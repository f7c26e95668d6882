package course

import (
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
	"zhubi/nlp"
)

// Point is a knowledge point that a course lists.
type Point struct {
	Name          string   `json:"name"`
	Aliases       []string `json:"aliases,omitempty" doc:"Other names under which exams and the bank test it."`
	Prerequisites []string `json:"prerequisites,omitempty" doc:"Listed points that are learnt before it."`
}

// Syllabus is a course's own list of knowledge points. Its sittings may test others too.
type Syllabus []Point

var (
	unnamedPoint  = problem.NewKind("unnamed_point", "knowledge point %d has no name", "第 %d 个知识点没有名称")
	repeatedPoint = problem.NewKind("repeated_point",
		"%q is given twice among the knowledge points and their aliases; keep one", "“%s”在知识点和别名中出现了两次，请只保留一处")
	unlistedPrerequisite = problem.NewKind("unknown_point",
		"the prerequisite %q of %q is not in the list; add it, or correct its name", "“%[2]s”的先修知识点“%[1]s”不在列表中，请加上它，或改正写法")
)

// keyOf is the same for the spellings of one name.
func keyOf(name string) string { return strings.Join(strings.Fields(nlp.Fold(name)), "") }

// Check refuses a name that is empty or repeated, and prerequisites that are unlisted or go round in a circle.
func (s Syllabus) Check() error {
	seen := map[string]bool{}
	for i, point := range s {
		for _, name := range append([]string{point.Name}, point.Aliases...) {
			switch key := keyOf(name); {
			case key == "":
				return unnamedPoint.At(problem.Place{}, i+1)
			case seen[key]:
				return repeatedPoint.At(problem.Place{}, name)
			default:
				seen[key] = true
			}
		}
	}
	for _, point := range s {
		if i := slices.IndexFunc(point.Prerequisites, func(name string) bool { return !seen[keyOf(name)] }); i >= 0 {
			return unlistedPrerequisite.At(problem.Place{}, point.Prerequisites[i], point.Name)
		}
	}
	c := newCatalogue(s)
	_, err := cdm.NewHierarchy(c.names, c.links)
	return models.Refusal(problem.Place{}, err)
}

// catalogue gives each knowledge point of a term one position, whatever it is called.
type catalogue struct {
	names []string
	// at has the positions by key.
	at map[string]int
	// links have no cycle.
	links []cdm.Link
}

func newCatalogue(s Syllabus) *catalogue {
	c := &catalogue{at: map[string]int{}}
	for k, point := range s {
		c.names, c.at[keyOf(point.Name)] = append(c.names, point.Name), k
		for _, alias := range point.Aliases {
			c.at[keyOf(alias)] = k
		}
	}
	for _, point := range s {
		for _, earlier := range point.Prerequisites {
			c.links = append(c.links, cdm.Link{Prerequisite: c.names[c.at[keyOf(earlier)]], Point: point.Name})
		}
	}
	return c
}

func (c *catalogue) find(name string) (int, bool) {
	k, found := c.at[keyOf(name)]
	return k, found
}

// add returns the position of each of a sitting's points, and takes those of its links that contradict no earlier one.
func (c *catalogue) add(s *Sitting) (positions []int) {
	for k, name := range s.Data.Points {
		concept := name
		if s.Concepts != nil {
			concept = s.Concepts[k]
		}
		at, known := c.find(name)
		if !known {
			at, known = c.find(concept)
		}
		if !known {
			at, c.names = len(c.names), append(c.names, name)
		}
		for _, spelling := range []string{name, concept} {
			if _, taken := c.find(spelling); !taken {
				c.at[keyOf(spelling)] = at
			}
		}
		positions = append(positions, at)
	}
	for k, at := range positions {
		for _, earlier := range s.Data.Hierarchy.Prerequisites(k) {
			if link := (cdm.Link{Prerequisite: c.names[positions[earlier]], Point: c.names[at]}); !slices.Contains(c.links, link) {
				if _, err := cdm.NewHierarchy(c.names, append(slices.Clip(c.links), link)); err == nil {
					c.links = append(c.links, link)
				}
			}
		}
	}
	return positions
}
