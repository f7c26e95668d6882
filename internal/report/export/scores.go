// Package export writes scores, diagnoses and analyses as CSV, XLSX and JSON.
package export

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
)

// Report says how a set of scores was made.
type Report struct {
	analysis.Sources
	// Questions give a workbook its columns, in this order.
	Questions []exam.Question
	Warnings  []problem.Problem
	// Draft, unless empty, says that the scores are not final. A CSV file has it in a column, for want of another place,
	// and a workbook has [headings.DraftSuffix] on its first tab.
	Draft string
	// Appeals get a sheet of a workbook, if there are any.
	Appeals []Appeal
}

// WriteScores writes scores as they arrive, in one pass.
func WriteScores(w io.Writer, format sheet.Format, report Report, scores iter.Seq[exam.Score]) error {
	switch format {
	case sheet.PlainCSV, sheet.CSV:
		return writeScoresCSV(w, format, report, scores)
	case sheet.XLSX:
		return writeScoresWorkbook(w, report, scores)
	case sheet.JSON:
		return writeScoresJSON(w, report, scores)
	}
	return sheet.UnknownFormat.At(problem.Place{})
}

func writeScoresCSV(w io.Writer, format sheet.Format, report Report, scores iter.Seq[exam.Score]) error {
	header := []string{"student_id", "question_id", "score", "max_score", "type", "status", "needs_review",
		"name", "class", "confidence", "flags", "explanation", "thesaurus", "marked_by", "meaning_model"}
	if report.Draft != "" {
		header = append(header, "draft")
	}
	out := sheet.NewCSVWriter(w, format, header)
	var cells []string
	for s := range scores {
		var score, confidence string
		if s.HasScore() {
			score, confidence = exam.FormatMarks(s.Score), strconv.FormatFloat(s.Confidence, 'f', 2, 64)
		}
		flags := make([]string, len(s.Flags))
		for i, flag := range s.Flags {
			flags[i] = string(flag)
		}
		student := s.Answer.Student
		cells = append(cells[:0], student.ID, s.Answer.QuestionID, score, exam.FormatMarks(s.MaxScore), string(s.Type), string(s.Status),
			strconv.FormatBool(s.NeedsReview), student.Name, student.Class, confidence, strings.Join(flags, " "), s.Explain(problem.English),
			report.Thesaurus, string(s.MarkedBy), report.Meaning, report.Draft)
		if err := out.Write(cells[:len(header)]); err != nil {
			return err
		}
	}
	return out.Flush()
}

type jsonReport struct {
	analysis.Sources
	Questions []jsonQuestion `json:"questions"`
	Warnings  []jsonWarning  `json:"warnings"`
}

type jsonQuestion struct {
	ID              string   `json:"id"`
	Question        string   `json:"question"`
	MaxScore        float64  `json:"max_score"`
	KnowledgePoints []string `json:"knowledge_points,omitempty"`
	Optional        bool     `json:"optional,omitempty"`
}

type jsonWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Sheet   string `json:"sheet,omitempty"`
	Row     int    `json:"row,omitempty"`
	Column  string `json:"column,omitempty"`
}

// writeScoresJSON puts each result on a line of its own.
func writeScoresJSON(w io.Writer, report Report, scores iter.Seq[exam.Score]) error {
	head := jsonReport{report.Sources, []jsonQuestion{}, []jsonWarning{}}
	head.Ontologies = append([]string{}, report.Ontologies...)
	for _, q := range report.Questions {
		head.Questions = append(head.Questions, jsonQuestion{q.ID, q.Text, q.MaxScore, q.KnowledgePoints, q.Optional})
	}
	for _, p := range report.Warnings {
		head.Warnings = append(head.Warnings, jsonWarning{p.Code, p.Error(), p.File, p.Sheet, p.Row, p.Column})
	}
	opening, err := json.Marshal(head)
	if err != nil {
		return err
	}
	// The buffer keeps any error for the next Encode or the flush.
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = out.WriteString(strings.TrimSuffix(string(opening), "}") + `,"results":[` + "\n")
	encoder, separator := json.NewEncoder(out), " "
	for score := range scores {
		_, _ = out.WriteString(separator)
		if err := encoder.Encode(score.Record()); err != nil {
			return err
		}
		separator = ","
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}
