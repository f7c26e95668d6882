package packs

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
	"zhubi/ontology"
)

// A trial grades up to MaxAnswers answers within one request, and lists up to MaxMoves texts.
const (
	MaxAnswers = 5000
	MaxMoves   = 500
)

// Trial says what an ontology would do to an exam's scores.
type Trial struct {
	exam.PackTrial
	From     []ontology.PackInfo `json:"from" doc:"The ontologies behind the scores before."`
	To       []ontology.PackInfo `json:"to"`
	Warnings []refusal.Notice    `json:"warnings"`
}

// TryStored is [Service.Try] for one of the school's ontologies, named NAME or NAME@VERSION.
func (s *Service) TryStored(ctx context.Context, a access.Actor, examID, reference string) (Trial, error) {
	if err := s.read(ctx, a, examID, func(*store.Tx, store.Exam) error { return nil }); err != nil {
		return Trial{}, err
	}
	d, content, err := s.dictionaries.File(ctx, a, dictionaries.OntologyKind, reference)
	if err != nil {
		return Trial{}, err
	}
	return s.Try(ctx, a, examID, dictionaries.NewDictionary{Kind: d.Kind, Name: d.Name, Content: content, Predicates: d.Predicates})
}

// Try grades an exam's answers on its pinned paper, without an ontology's file and with it. It asks no second marker.
func (s *Service) Try(ctx context.Context, a access.Actor, examID string, file dictionaries.NewDictionary) (Trial, error) {
	var pinned *papers.Paper
	var answers []exam.Answer
	var sampled bool
	err := s.read(ctx, a, examID, func(tx *store.Tx, e store.Exam) (err error) {
		if err := s.papers.CheckSight(tx, a, e, papers.AnyQuestion); err != nil {
			return err
		}
		if pinned, err = s.papers.Get(tx, e.PinnedID); err == nil {
			answers, sampled, err = sample(tx, e.ID, pinned.Questions)
		}
		return err
	})
	if err := cmp.Or(err, limits.CheckName("name", file.Name, true), limits.CheckFile(file.Content)); err != nil {
		return Trial{}, err
	}
	if len(answers) == 0 {
		return Trial{}, nothingToTry.With()
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return Trial{}, err
	}
	defer release()
	pack, err := dictionaries.ReadPack(file)
	if err == nil {
		err = exam.ValidateOntology(pack, file.Name)
	}
	if err != nil {
		return Trial{}, err
	}

	trial, err := s.compare(ctx, pinned, pack, answers)
	if err != nil && (modelhost.IsModelMissing(err) || refusal.Explain(err).Code == tooSlow.Code) {
		trial, err = s.compare(ctx, pinned.ByWords(), pack, answers)
		trial.Warnings = append(trial.Warnings, *refusal.NoticeOf(byWords.With()))
	}
	if sampled {
		trial.Warnings = append(trial.Warnings, *refusal.NoticeOf(onlySome.With(len(answers))))
	}
	if len(trial.Moves) > MaxMoves {
		trial.Moves, trial.Warnings = trial.Moves[:MaxMoves], append(trial.Warnings, *refusal.NoticeOf(listCut.With(MaxMoves)))
	}
	return trial, err
}

func (s *Service) compare(ctx context.Context, pinned *papers.Paper, pack *ontology.Pack, answers []exam.Answer) (Trial, error) {
	kit, err := s.grading.Toolkit(ctx, pinned.Versions)
	if err != nil {
		return Trial{}, err
	}
	var compiled [2]grading.Compiled
	var used [2][]ontology.PackInfo
	without, with := exam.PacksOnTrial(kit.Packs, pack)
	for i, packs := range [][]*ontology.Pack{without, with} {
		other, err := kit.WithPacks(packs)
		if err == nil {
			compiled[i], err = other.Compile(ctx, pinned.Questions)
		}
		if err != nil {
			return Trial{}, err
		}
		used[i] = append([]ontology.PackInfo{}, other.Ontology.Packs()...)
	}
	// The model's queries hardly depend on the ontology, so one paper's stand for both.
	done, err := s.model.Admit(ctx, pinned.Versions.School, pinned.Versions.Meaning, compiled[1].Paper, answers, tooSlow)
	if err != nil {
		return Trial{}, err
	}
	defer done()
	moved, err := exam.TryPack(ctx, compiled[0].Paper, compiled[1].Paper, answers)
	return Trial{moved, used[0], used[1], []refusal.Notice{}}, err
}

// sample shares MaxAnswers among the questions that are answered in words, and takes marked answers first.
func sample(tx *store.Tx, examID string, questions []grading.Question) (answers []exam.Answer, partial bool, _ error) {
	written := slices.DeleteFunc(slices.Clone(questions), func(q grading.Question) bool { return isChosen(q) })
	for i, q := range written {
		room := (MaxAnswers - len(answers)) / (len(written) - i)
		for _, filter := range []store.AnswerFilter{{QuestionID: q.ID, Status: exam.Teacher}, {QuestionID: q.ID, Unmarked: true}} {
			found, err := tx.Answers(examID, filter, room+1)
			if err != nil {
				return nil, false, err
			}
			partial = partial || len(found) > room
			for _, a := range found[:min(len(found), room)] {
				answers, room = append(answers, exam.Answer{QuestionID: q.ID, Text: a.Text, Absent: a.Absent, TeacherScore: a.Mark}), room-1
			}
		}
	}
	return answers, partial, nil
}

// isChosen finds a question whose answers are letters or verdicts, which no ontology acts on.
func isChosen(q grading.Question) bool {
	kind := cmp.Or(q.Type, grader.Type(objective.Infer(q.Exam().Text, q.References)))
	return kind == grader.SingleChoice || kind == grader.MultipleChoice || kind == grader.TrueFalse
}

var (
	nothingToTry = refusal.New(refusal.Conflict, "no_answers", "the exam has no written or filled-in answers for an ontology to act on", "这场考试还没有主观题或填空题的作答，本体无从起作用")
	tooSlow      = refusal.New(refusal.TooLarge, "too_slow", "reading for meaning would take about %.0f seconds, and a request may take %g", "按语义评约需 %.0f 秒，超过了 %g 秒的上限")
	byWords      = refusal.New(refusal.Invalid, "marked_by_words", "the exam is marked by meaning, but the trial by words alone, since the model is missing or would take too long; a regrade's preview gives the exact scores",
		"这场考试按语义评分，但语义模型不在或需要太久，所以试用只按字词比较。准确的分数请看重新评分的预览")
	onlySome = refusal.New(refusal.Invalid, "sampled", "the trial took %d of the answers, the marked ones first", "作答较多，试用只取了其中 %d 份，人工评过的优先")
	listCut  = refusal.New(refusal.Invalid, "list_cut", "only the first %d texts are listed; the counts cover all", "只列出前 %d 种作答，统计数字包括全部")
)
