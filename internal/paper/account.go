package paper

import (
	"context"
	"strings"

	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
)

// Account returns the paper's account, with the notes and the commentary inside each key set apart as the grader reads them.
// A sheet's account is made from its questions.
func Account(ctx context.Context, paper reading.Paper) (account []reading.Stretch, err error) {
	stretches := paper.Account
	if stretches == nil {
		stretches = accountOf(paper.Questions)
	}
	asides := map[string][]reading.Stretch{}
	for _, q := range paper.Questions {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		asides[q.ID] = asidesOf(q)
	}
	for _, stretch := range stretches {
		id := stretch.QuestionID
		for stretch.Role == reading.Key && len(asides[id]) > 0 {
			aside := asides[id][0]
			before, after, found := strings.Cut(stretch.Text, aside.Text)
			if !found {
				break
			}
			if before != "" {
				account = append(account, reading.Stretch{Role: reading.Key, QuestionID: id, Text: before})
			}
			stretch.Text = strings.TrimLeft(after, " \n")
			aside.Text += after[:len(after)-len(stretch.Text)]
			account, asides[id] = append(account, aside), asides[id][1:]
		}
		if stretch.Text != "" {
			account = append(account, stretch)
		}
	}
	return account, nil
}

// asidesOf returns the stretches of a question's references that answers are not compared with.
func asidesOf(q exam.Question) (asides []reading.Stretch) {
	roles := map[outline.Role]reading.Role{outline.Rule: reading.Rule, outline.PassedOver: reading.PassedOver}
	tree := outline.Read(outline.Question{Text: q.Text, References: q.References, Marks: q.MaxScore, Type: objective.Kind(q.Type), AnyOrder: q.AnyOrder})
	for _, stretches := range tree.Accounts {
		for _, stretch := range stretches {
			if text := strings.TrimSpace(stretch.Text); roles[stretch.Role] != "" && text != "" {
				asides = append(asides, reading.Stretch{Role: roles[stretch.Role], QuestionID: q.ID, Text: text})
			}
		}
	}
	return asides
}

func accountOf(questions []exam.Question) (account []reading.Stretch) {
	material := ""
	for _, q := range questions {
		add := func(role reading.Role, text string) {
			if text != "" {
				account = append(account, reading.Stretch{Role: role, QuestionID: q.ID, Text: text + "\n"})
			}
		}
		if q.Material != material {
			material = q.Material
			add(reading.Material, material)
		}
		add(reading.Stem, q.Text)
		for _, reference := range q.References {
			add(reading.Key, reference)
		}
	}
	return account
}
