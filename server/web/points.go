package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader/outline"
	"zhubi/grader/scheme"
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

type pointRow struct{ Heading, Text, Variants, Marks string }

func partField(reference, part int) string { return fmt.Sprintf("part-%d-%d", reference, part) }
func wayField(reference, part, way int) string {
	return fmt.Sprintf("way-%d-%d-%d-", reference, part, way)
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
					title = append(title, "第（"+part.Leaf.Label+"）问")
				}
				if len(part.Ways) > 1 {
					title = append(title, fmt.Sprintf("答法 %d", k+1))
				}
				if form.Title = strings.Join(title, " · "); len(s) > 1 && k == 0 {
					form.PartField = partField(i, j)
				}
				for _, point := range way.Points {
					text, variants := editing.PointWording(point)
					form.Rows = append(form.Rows, pointRow{point.Heading, text, variants, marks(point.Marks)})
				}
				// The last row is for a new point.
				form.Rows = append(form.Rows, pointRow{})
				forms = append(forms, form)
			}
		}
	}
	return forms
}

// editedSchemes applies the form to the schemes that it was drawn from. If nothing changed it returns none, so that the
// references stay in the teacher's own words.
func (v *visit) editedSchemes(rubric editing.Rubric, fullMarks float64) (edited [][]outline.Written, err error) {
	schemes := rubric.Schemes
	for i, s := range schemes {
		parts := slices.Clone(s)
		for j, part := range s {
			if parts[j].Ways = nil; len(parts) > 1 && part.Leaf.Type == outline.Subjective {
				if parts[j].Marks, err = v.number(partField(i, j), "每一问的分值"); err != nil {
					return nil, err
				}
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
		if slices.ContainsFunc(parts, func(p outline.Written) bool { return len(p.Ways) > 0 || p.Key != "" }) {
			edited = append(edited, parts)
		}
	}
	if len(edited) == 0 {
		return nil, invalid("至少要保留一个得分点")
	}
	if slices.EqualFunc(schemes, edited, func(a, b []outline.Written) bool { return rubric.Outline.Write(a) == rubric.Outline.Write(b) }) {
		return nil, nil
	}
	for _, s := range edited {
		if len(s) == 1 {
			s[0].Marks = fullMarks
		}
	}
	return edited, nil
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
		value, err := parseNumber(tidy(values[i]), "")
		if err != nil || value < 0 {
			return way, invalid("请为得分点“%.40s”填写分值", text)
		}
		point.Text, point.Marks = editing.PointText(text, tidy(variants[i])), value
		way.Points = append(way.Points, point)
	}
	return way, nil
}
