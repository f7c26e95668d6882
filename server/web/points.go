package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader/outline"
	"zhubi/grader/scheme"
	"zhubi/internal/exam"
	"zhubi/internal/service/editing"
)

// wayForm is the table of scoring points for one way to answer one part of a question.
type wayForm struct {
	scheme.Way
	// Field starts the names of the way's fields. PartField names the part's marks, on the first way of a sub-question.
	Field, PartField string
	Title            string
	PartMarks        float64
	Rows             []pointRow
	Styles           []choice
}

type pointRow struct{ Heading, Text, Variants, Marks, Knowledge string }

func partField(reference, part int) string { return fmt.Sprintf("part-%d-%d", reference, part) }
func wayField(reference, part, way int) string {
	return fmt.Sprintf("way-%d-%d-%d-", reference, part, way)
}

func leafTitle(leaf *outline.Node) string { return exam.PartTitle(leaf.Label, leaf.IsBlank()) }

// partKnowledge is the field for the knowledge points of one part, which hold for every reference.
type partKnowledge struct{ Field, Title, Names string }

func knowledgeField(part int) string { return fmt.Sprintf("part-%d-knowledge", part) }

func partKnowledgeForms(schemes [][]outline.Written) (forms []partKnowledge) {
	if len(schemes) > 0 && len(schemes[0]) > 1 {
		for j, part := range schemes[0] {
			forms = append(forms, partKnowledge{knowledgeField(j), leafTitle(part.Leaf), strings.Join(part.KnowledgePoints, "、")})
		}
	}
	return forms
}

// waysOf gives a part that the reference left out an empty way to fill in.
func waysOf(part outline.Written) []scheme.Way {
	if len(part.Ways) == 0 && part.Leaf.Type == outline.Subjective {
		return []scheme.Way{{Style: scheme.Statements}}
	}
	return part.Ways
}

func wayForms(schemes [][]outline.Written) (forms []wayForm) {
	for i, s := range schemes {
		for j, part := range s {
			for k, way := range waysOf(part) {
				form := wayForm{Way: way, Field: wayField(i, j, k), PartMarks: part.Marks, Styles: choices(strconv.Itoa(int(way.Style)),
					strconv.Itoa(int(scheme.Prose)), "整体给分", strconv.Itoa(int(scheme.Statements)), "分点给分", strconv.Itoa(int(scheme.Outline)), "要点给分", strconv.Itoa(int(scheme.List)), "列举，按条给分")}
				var title []string
				if len(schemes) > 1 {
					title = append(title, fmt.Sprintf("参考答案 %d", i+1))
				}
				if part.Leaf.Label != "" {
					title = append(title, leafTitle(part.Leaf))
				}
				if len(part.Ways) > 1 {
					title = append(title, fmt.Sprintf("答法 %d", k+1))
				}
				if form.Title = strings.Join(title, " · "); len(s) > 1 && k == 0 {
					form.PartField = partField(i, j)
				}
				for _, point := range way.Points {
					text, variants := editing.PointWording(point)
					form.Rows = append(form.Rows, pointRow{point.Heading, text, variants, marks(point.Marks), strings.Join(point.KnowledgePoints, "、")})
				}
				// The last row is for a new point.
				form.Rows = append(form.Rows, pointRow{})
				forms = append(forms, form)
			}
		}
	}
	return forms
}

// editedSchemes applies the form to the schemes that it was drawn from. If nothing changed it returns none.
func (v *visit) editedSchemes(rubric editing.Rubric) (edited [][]outline.Written, err error) {
	for i, s := range rubric.Schemes {
		parts := slices.Clone(s)
		for j, part := range s {
			if parts[j].Ways = nil; len(parts) > 1 && part.Leaf.Type == outline.Subjective {
				if parts[j].Marks, err = editedMarks(v.field(partField(i, j)), part.Marks == 0, leafTitle(part.Leaf)); err != nil {
					return nil, err
				}
			}
			if given := v.fields(knowledgeField(j)); len(given) > 0 {
				parts[j].KnowledgePoints = scheme.KnowledgeNames(given[0])
			}
			for k, way := range waysOf(part) {
				if way, err = v.editedWay(way, wayField(i, j, k)); err != nil {
					return nil, err
				}
				if len(way.Points) > 0 {
					parts[j].Ways = append(parts[j].Ways, way)
				}
			}
		}
		edited = append(edited, parts)
	}
	switch {
	case slices.EqualFunc(rubric.Schemes, edited, func(a, b []outline.Written) bool { return rubric.Outline.Write(a) == rubric.Outline.Write(b) }):
		return nil, nil
	case !slices.ContainsFunc(edited, editing.Answers):
		return nil, invalid("至少要保留一个得分点")
	}
	return edited, nil
}

// editedMarks refuses a new 0, which a reference would read as no marks stated, and so as a share of what is left.
func editedMarks(text string, wasZero bool, name string) (float64, error) {
	value, err := parseNumber(tidy(text), "")
	if err != nil || value < 0 || marks(value) == "0" && !wasZero {
		return 0, invalid("请为%s填写分值，且应大于 0。不计分的请删除", name)
	}
	return value, nil
}

// editedWay drops the points whose text was emptied.
func (v *visit) editedWay(old scheme.Way, field string) (scheme.Way, error) {
	way := scheme.Way{Style: old.Style, Example: old.Example, Any: int(max(0, v.whole(field+"any"))), Ordered: v.checked(field + "ordered"), Open: v.checked(field + "open")}
	if style := scheme.Style(v.whole(field + "style")); style >= scheme.Prose && style <= scheme.Outline {
		way.Style = style
	}
	texts, variants, values := v.fields(field+"text"), v.fields(field+"variants"), v.fields(field+"marks")
	if len(texts) < len(old.Points) || len(variants) != len(texts) || len(values) != len(texts) {
		return way, invalid("题目已被修改，请刷新后再编辑")
	}
	for i, text := range texts {
		if text = tidy(text); text == "" {
			continue
		}
		var point scheme.Point
		if i < len(old.Points) {
			point = old.Points[i]
		}
		value, err := editedMarks(values[i], i < len(old.Points) && point.Marks == 0, fmt.Sprintf("得分点“%.40s”", text))
		if err != nil {
			return way, err
		}
		point = editing.Reworded(point, text, tidy(variants[i]))
		point.Marks = value
		if knowledge := v.fields(field + "knowledge"); len(knowledge) == len(texts) {
			point.KnowledgePoints = scheme.KnowledgeNames(knowledge[i])
		}
		way.Points = append(way.Points, point)
	}
	return way, nil
}
