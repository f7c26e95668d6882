package picturezip

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
)

// A path can be read in several ways, as 3_12 can. Each reading has a cost, and the cheapest is taken.
const (
	// respelt is a number that has gained or lost its leading zeros.
	respelt = 2
	// trailing is a word after both the student and the question, which may be a page's number.
	trailing = 1
	// stray is any other word that the reading does not explain, and strayNumber one that could be a student's.
	stray, strayNumber = 3, 12
	newStudent         = 8
	// unread is the cost from which a reading is not believed.
	unread = 30
	// mostWeight bounds what one path counts in choosing the order, so that a misnamed file cannot turn the others round.
	mostWeight = newStudent + 2
	// mostWords bounds the work on one path. The last words are those that count.
	mostWords = 24
)

// owner is whose answer to which question a picture is.
type owner struct {
	Student    exam.Student
	QuestionID string
}

// namer reads paths.
type namer struct {
	questions []exam.Question
	index     questionid.Index
	// fallback is the paper's only question, or the one that the archive is named for, or -1. A bare number is then a page's.
	fallback               int
	byID, byNumber, byName map[string][]exam.Student
}

func newNamer(archive string, questions []exam.Question, known []exam.Student) namer {
	n := namer{questions, questionid.NewIndex(questions), -1, map[string][]exam.Student{}, map[string][]exam.Student{}, map[string][]exam.Student{}}
	for _, s := range known {
		n.byID[s.ID] = []exam.Student{s}
		number, name := numberKey(strings.TrimPrefix(s.ID, s.Class+"-")), celltext.Key(cmp.Or(s.Name, s.ID))
		if n.byNumber[number] = append(n.byNumber[number], s); !celltext.AllDigits(name) {
			n.byName[name] = append(n.byName[name], s)
		}
	}
	if len(questions) == 1 {
		n.fallback = 0
	}
	words := cutName(celltext.Fold(strings.TrimSuffix(archive, path.Ext(archive))), 0).words
	if words = slices.DeleteFunc(words, func(w word) bool { return w.kind != questionWord }); len(words) == 1 {
		n.fallback = n.index.Find(words[0].text)
	}
	return n
}

func numberKey(number string) string {
	if celltext.AllDigits(number) {
		return headings.PlainNumber(number)
	}
	return strings.ToLower(number)
}

// owners has nil for each entry that cannot be placed. One order of student and question holds for the whole archive.
func (n namer) owners(entries []entry) []*owner {
	paths := lists.Map(entries, entry.stem)
	shared := sharedFolders(paths)
	names := lists.Map(paths, func(p string) name {
		cut := cutName(p, shared)
		cut.words = cut.words[max(0, len(cut.words)-mostWords):]
		return cut
	})
	owners, cost := n.readAll(names, true)
	if others, otherCost := n.readAll(names, false); otherCost < cost {
		owners = others
	}
	tellApart(owners)
	return owners
}

func (n namer) readAll(names []name, studentFirst bool) (owners []*owner, cost int) {
	for _, name := range names {
		found, own := n.read(name, studentFirst)
		owners, cost = append(owners, found), cost+min(own, mostWeight)+exam.OneIf(found == nil)
	}
	return owners, cost
}

// studentRun and questionRun are words that could name one.
type (
	studentRun struct {
		run
		exam.Student
		cost int
	}
	questionRun struct {
		run
		question, cost int
		// plain is set for a bare number, whose place in the path is all that makes it a question's.
		plain bool
	}
)

func (n namer) read(name name, studentFirst bool) (best *owner, least int) {
	least = unread
	questions := n.questionRuns(name)
	for _, s := range n.studentRuns(name) {
		for _, q := range questions {
			if s.from < q.to && q.from < s.to || q.plain && (s.from < q.from) != studentFirst {
				continue
			}
			student, cost := n.describe(name, s, q.run)
			if cost += s.cost + q.cost; cost < least {
				best, least = &owner{student, n.questions[q.question].ID}, cost
			}
		}
	}
	return best, least
}

func (n namer) questionRuns(name name) (runs []questionRun) {
	marked := func(w word) bool { return w.kind == questionWord }
	anyMarked := slices.ContainsFunc(name.words, marked)
	name.runs(func(r run, text string) {
		words := name.words[r.from:r.to]
		question := n.index.Find(text)
		if question < 0 || (anyMarked || n.fallback >= 0 && question != n.fallback) && !slices.ContainsFunc(words, marked) {
			return
		}
		_, exact := n.index.Exact[text]
		runs = append(runs, questionRun{r, question, respelt * exam.OneIf(!exact && text[0] == '0'), celltext.AllDigits(words[0].text)})
	})
	if n.fallback >= 0 && !anyMarked {
		runs = append(runs, questionRun{question: n.fallback})
	}
	return runs
}

func (n namer) studentRuns(name name) (runs []studentRun) {
	name.runs(func(r run, text string) {
		w, found := name.words[r.from], studentRun{run: r, Student: exam.Student{ID: text}}
		alone := r.to == r.from+1
		switch {
		case n.byName[celltext.Key(text)] != nil && n.byNumber[numberKey(text)] == nil:
			found.ID, found.Name = "", text
		case n.byID[text] != nil:
		case n.byNumber[numberKey(text)] != nil:
			found.cost = respelt
		case alone && w.isNumber() && !latinPage.MatchString(text):
			found.cost = newStudent
		case alone && w.isPersonsName():
			found.ID, found.Name, found.cost = "", text, newStudent+1
		default:
			return
		}
		runs = append(runs, found)
	})
	return runs
}

// describe adds what the other words say of a student, and the cost of those that say nothing.
func (n namer) describe(name name, s studentRun, question run) (student exam.Student, cost int) {
	student = s.Student
	for i, w := range name.words {
		switch isKnown := n.byName[celltext.Key(w.text)] != nil; {
		case s.has(i) || question.has(i) || w.kind == filler:
		case w.kind == classWord:
			student.Class = w.text
		case student.Name == "" && !w.isNumber() && (isKnown || s.cost >= newStudent && w.isPersonsName() && !w.shared):
			student.Name = w.text
		case w.shared:
		case i >= max(s.to, question.to) && w.couldBePage():
			cost += trailing
		case w.isNumber() || w.kind == questionWord:
			cost += strayNumber
		default:
			cost += stray
		}
	}
	return n.resolve(student), cost
}

// resolve returns the one known student who fits a description, or else the description, for the import to ask about.
func (n namer) resolve(s exam.Student) exam.Student {
	candidates := [][]exam.Student{n.byID[s.ID], n.byNumber[numberKey(s.ID)]}
	if s.ID == "" {
		s.ID, candidates = s.Name, [][]exam.Student{n.byName[celltext.Key(s.Name)]}
	}
	for _, known := range candidates {
		if fitting := slices.DeleteFunc(slices.Clone(known), func(k exam.Student) bool { return identity.Contradict(k, s) }); len(fitting) == 1 {
			return fitting[0]
		}
	}
	return s
}

// tellApart gives an id of their own to each of the students who share one, as seat numbers in two classes do.
func tellApart(owners []*owner) {
	first, shared := map[string]exam.Student{}, map[string]bool{}
	owners = slices.DeleteFunc(slices.Clone(owners), func(o *owner) bool { return o == nil })
	for _, o := range owners {
		s, earlier := o.Student, first[o.Student.ID]
		shared[s.ID] = shared[s.ID] || identity.Contradict(earlier, s)
		first[s.ID] = exam.Student{ID: s.ID, Name: cmp.Or(earlier.Name, s.Name), Class: cmp.Or(earlier.Class, s.Class)}
	}
	for _, o := range owners {
		if s := &o.Student; !shared[s.ID] {
			*s = first[s.ID]
		} else if prefix := cmp.Or(s.Class, s.Name); prefix != "" {
			s.ID = prefix + "-" + s.ID
		}
	}
}
