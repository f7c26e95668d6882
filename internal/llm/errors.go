package llm

import (
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"zhubi/grader/opinion"
	"zhubi/internal/netguard"
	"zhubi/internal/problem"
)

// Error is a request that brought no reply, or none that could be used.
type Error struct {
	problem.Problem
	// Failure is empty if no other request can do better until the settings or the account are put right.
	Failure opinion.Failure
}

// Unwrap returns the problem.
func (e *Error) Unwrap() error { return e.Problem }

// IsFatal reports whether the settings or the account are at fault.
func (e *Error) IsFatal() bool { return e.Failure == "" }

// IsOutage reports whether the server did not answer.
func (e *Error) IsOutage() bool { return e.Failure == opinion.Unavailable }

var (
	malformedKey = problem.NewKind("llm_wrong_key", "the language model's key has spaces or other characters that no key has; copy it again", "大模型的密钥含有空格或其他字符，请重新复制")
	wrongKey     = problem.NewKind("llm_wrong_key", "the language model's server refused the key (HTTP %d); check the key and its rights", "大模型服务拒绝了密钥（HTTP %d），请管理员核对密钥及其权限")
	noCredit     = problem.NewKind("llm_no_credit", "the language model's account has run out of credit", "大模型账户的余额或额度已用完")
	wrongModel   = problem.NewKind("llm_wrong_model", "the server does not know the model %q, or the address is wrong (it usually ends in /v1): %s", "大模型服务没有模型“%s”，或地址有误（通常以 /v1 结尾）：%s")
	refused      = problem.NewKind("llm_refused", "the language model's server refused the request: %s", "大模型服务拒绝了请求：%s")
	unavailable  = problem.NewKind("llm_unavailable", "the language model's server did not answer: %s", "大模型服务没有响应：%s")
	timedOut     = problem.NewKind("llm_unavailable", "the language model's server did not answer in time", "大模型服务响应超时")
	unusable     = problem.NewKind("llm_unusable", "the language model's reply cannot be used: %s", "大模型的回复无法使用：%s")

	// PrivateAddress is one that a [netguard.Guard] refuses.
	PrivateAddress = problem.NewKind("llm_private_address", "the language model's address is on the server's own or a private network; its operator can allow it with --allow-network",
		"大模型的地址在服务器本机或内网。请服务器的运维人员用 --allow-network 放行，或改用公网地址")

	unknownModel = regexp.MustCompile(`(?i)model.{0,80}(?:not.{0,6}(?:exist|found))|(?:unknown|invalid|no such|not found the) model|model_not_found|supported.{0,20}model names`)
	// keyLike matches a key as servers echo it, whole or with its middle hidden.
	keyLike = regexp.MustCompile(`\bsk-[\w*.-]+`)
)

// longestDetail is the most characters of a server's message that are passed on.
const longestDetail = 200

func (c *Client) explain(err error) *Error {
	status, detail := 0, err.Error()
	if api, ok := errors.AsType[*openai.APIError](err); ok {
		status, detail = api.HTTPStatusCode, api.Message
		if api.Type == "insufficient_quota" {
			status = http.StatusPaymentRequired
		}
	}
	// Such a body is no error of the protocol's, and may be any page.
	if request, ok := errors.AsType[*openai.RequestError](err); ok {
		status, detail = request.HTTPStatusCode, request.HTTPStatus
	}
	for network, ok := errors.AsType[*url.Error](err); ok; network, ok = errors.AsType[*url.Error](network.Err) {
		detail = network.Err.Error()
	}
	if c.server.Key != "" {
		detail = strings.ReplaceAll(detail, c.server.Key, "…")
	}
	runes := []rune(keyLike.ReplaceAllString(detail, "…"))
	detail = string(runes[:min(len(runes), longestDetail)])

	switch nowhere := (problem.Place{}); {
	case errors.Is(err, netguard.ErrRefused):
		return &Error{Problem: PrivateAddress.At(nowhere)}
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return &Error{Problem: wrongKey.At(nowhere, status)}
	case status == http.StatusPaymentRequired:
		return &Error{Problem: noCredit.At(nowhere)}
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status/100 == 3, status/100 == 4 && unknownModel.MatchString(detail):
		return &Error{Problem: wrongModel.At(nowhere, c.server.Model, detail)}
	case status/100 == 4 && status != http.StatusTooManyRequests && status != http.StatusRequestTimeout:
		return &Error{refused.At(nowhere, detail), opinion.Refused}
	case isTimeout(err):
		return &Error{timedOut.At(nowhere), opinion.Unavailable}
	default:
		return &Error{unavailable.At(nowhere, detail), opinion.Unavailable}
	}
}

func isTimeout(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.As(err, &timeout) && timeout.Timeout()
}
