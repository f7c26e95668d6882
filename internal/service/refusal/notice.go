package refusal

import (
	"zhubi/internal/problem"
)

func NoticeOfNote(n problem.Note) Notice {
	return Notice{Code: n.Code, Message: n.English, Chinese: n.Chinese}
}

// Notice is a problem or a warning as data.
type Notice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Chinese string `json:"message_zh"`
	Row     int    `json:"row,omitempty"`
	Column  string `json:"column,omitempty"`
}

// NoticeOf puts an error into words.
func NoticeOf(err error) *Notice {
	p := Explain(err).Problem
	return &Notice{p.Code, p.Message(problem.English), p.Message(problem.Chinese), p.Row, p.Column}
}

func Notices(problems []problem.Problem) []Notice {
	list := make([]Notice, len(problems))
	for i, problem := range problems {
		list[i] = *NoticeOf(problem)
	}
	return list
}
