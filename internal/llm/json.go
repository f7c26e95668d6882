package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
)

// Data writes a value as JSON for a prompt, where users' text can then be told from instructions.
func Data(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // prompts hold only strings and finite numbers
	return strings.TrimSpace(text.String())
}

// Decode reads the JSON object in a reply, which models often fence or introduce. It says why it cannot, or nothing.
func (r Reply) Decode(into any) opinion.Failure {
	start, end := strings.Index(r.Text, "{"), strings.LastIndex(r.Text, "}")
	switch {
	case r.CutOff:
		return opinion.CutOff
	case r.Text == "":
		return opinion.Empty
	case start < 0 || end < start || json.Unmarshal([]byte(r.Text[start:end+1]), into) != nil:
		return opinion.Malformed
	}
	return ""
}

// Ask sends a prompt and decodes the reply. Its error is the context's or an [*Error].
func (c *Client) Ask(ctx context.Context, messages []Message, into any) error {
	reply, err := c.Chat(ctx, messages)
	if err != nil {
		return err
	}
	if failure := reply.Decode(into); failure != "" {
		return Unusable(failure)
	}
	return nil
}

// Unusable is the error for a reply that came, and was of no use.
func Unusable(failure opinion.Failure) *Error {
	return &Error{unusable.At(problem.Place{}, exam.FailureWording(failure)), failure}
}

// Check sends a prompt with nobody's text in it, to see that the server takes the key and knows the model.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.Chat(ctx, checkPrompt())
	return err
}

func checkPrompt() []Message {
	return []Message{{Role: User, Content: `只回复这个 json：{"ok": true}`}}
}
