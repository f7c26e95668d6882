package students

import (
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
	"zhubi/nlp"
)

// Person is a number, a name and a class.
type Person struct {
	ID    string `json:"student_id"`
	Name  string `json:"name"`
	Class string `json:"class"`
}

// String leaves out what the id repeats.
func (p Person) String() string {
	id := p.ID
	if p.Class != "" {
		id = strings.TrimPrefix(id, p.Class+"-")
	}
	return strings.Join(strings.Fields(strings.Join(nlp.Distinct([]string{p.Class, id, p.Name}), " ")), " ")
}

// Candidate is a student whom a row could be.
type Candidate struct {
	Person
	store.AnswerCount
}

// Doubt is a row of a sheet that only a person can place.
type Doubt struct {
	Row        Person          `json:"row"`
	Reason     identity.Reason `json:"reason" enum:"name_differs,number_differs,class_differs,several,too_little,deleted"`
	Message    string          `json:"message"`
	Chinese    string          `json:"message_zh"`
	Candidates []Candidate     `json:"candidates"`
}

// Doubts are what must be settled before a sheet is taken in.
type Doubts struct {
	List  []Doubt `json:"doubts,omitempty" doc:"The first 200 rows whose student is in doubt. Settle them with decisions."`
	Count int     `json:"doubt_count,omitempty"`
}

// How many doubts are listed, and how many candidates for each.
const (
	listedDoubts     = 200
	listedCandidates = 20
)

func describeDoubts(tx *store.Tx, examID string, doubts []identity.Doubt) (Doubts, error) {
	described := Doubts{Count: len(doubts)}
	for _, d := range doubts[:min(len(doubts), listedDoubts)] {
		candidates := d.Candidates[:min(len(d.Candidates), listedCandidates)]
		counts, err := tx.CountAnswers(examID, lists.Map(candidates, func(s exam.Student) string { return s.ID }))
		if err != nil {
			return Doubts{}, err
		}
		doubt := Doubt{Row: Person(d.Row), Reason: d.Reason, Candidates: []Candidate{}}
		for _, student := range candidates {
			doubt.Candidates = append(doubt.Candidates, Candidate{Person(student), counts[student.ID]})
		}
		names := lists.Map(doubt.Candidates, Candidate.String)
		doubt.Message = doubtWordings[d.Reason].In(problem.English, doubt.Row, strings.Join(names, `" or "`))
		doubt.Chinese = doubtWordings[d.Reason].In(problem.Chinese, doubt.Row, strings.Join(names, "”“"))
		described.List = append(described.List, doubt)
	}
	return described, nil
}

// doubtWordings take the row and its candidates.
var doubtWordings = map[identity.Reason]problem.Wording{
	identity.NameDiffers:   {English: `the sheet's "%s" has the number of "%s", but another name`, Chinese: "表中的“%s”与已有的“%s”学号相同，姓名不同"},
	identity.NumberDiffers: {English: `the sheet's "%s" may be "%s", who has another number`, Chinese: "表中的“%s”可能是已有的“%s”，但学号不同"},
	identity.ClassDiffers:  {English: `the sheet's "%s" may be "%s", who is in another class`, Chinese: "表中的“%s”可能是已有的“%s”，但班级不同"},
	identity.Several:       {English: `the sheet's "%s" could be "%s"`, Chinese: "表中的“%s”可能是已有的“%s”中的一人"},
	identity.TooLittle:     {English: `the sheet's "%s" may be "%s", or someone else with that name or number`, Chinese: "表中的“%s”可能是已有的“%s”，也可能是同名或同号的另一人"},
	identity.Deleted:       {English: `the sheet's "%[1]s" has the id of a student who was deleted for good`, Chinese: "表中的“%[1]s”可能是已被永久删除的学生"},
}

// DoubtError is the refusal of a sheet that has doubts.
type DoubtError struct {
	error
	Doubts
}

// Unwrap returns the refusal.
func (e DoubtError) Unwrap() error { return e.error }

// Unsettled refuses while there are doubts.
func (d Doubts) Unsettled() error {
	if d.Count == 0 {
		return nil
	}
	return DoubtError{inDoubt.With(d.Count, d.List[0].Message, d.List[0].Chinese), d}
}

var inDoubt = refusal.New(refusal.Conflict, "students_in_doubt",
	"nothing was changed, because it is not certain who %[1]d of the rows are: %[2]s; upload the sheet if you have not, and send decisions for its doubts",
	"还有 %[1]d 名学生需要确认是谁，确认之前不会有任何改动。%[3]s")
