// Package llm talks to a language model on any server that follows OpenAI's chat completions.
package llm

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"zhubi/grader/opinion"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

// Server says which model to ask, and where.
type Server struct {
	// URL is what comes before /chat/completions.
	URL, Model, Key string
	// Preset is chosen by the address if it is empty.
	Preset string
	// AtOnce and Timeout, if not 0, replace the preset's bounds on requests under way and on the time of each.
	AtOnce  int
	Timeout time.Duration
}

// MostAtOnce bounds [Server.AtOnce].
const MostAtOnce = 64

var (
	badAddress = problem.NewKind("llm_bad_address", "the language model's address must be an http or https URL with no password or query, such as https://api.example.com/v1",
		"大模型的地址应以 http:// 或 https:// 开头，不含密码和问号，如 https://api.example.com/v1")
	noModel   = problem.NewKind("llm_no_model", "the language model needs a name, as its server knows it", "请填写模型名称")
	badPreset = problem.NewKind("llm_bad_preset", "%q is no kind of language model server; use one of %s", "没有“%s”这种大模型服务，可选：%s")
	badBounds = problem.NewKind("llm_bad_bounds", "the requests at once must be from 1 to %d, and the timeout above 0", "同时请求数应在 1 到 %d 之间，超时应大于 0")
)

// Client is safe for concurrent use. Its callers share one bound on the requests under way.
type Client struct {
	server Server
	preset Preset
	api    *openai.Client
	slots  chan struct{}
}

// New checks a server's settings, and returns a client that reaches it through another, or through the default one for
// nil. Its error is a [problem.Problem].
func New(server Server, through *http.Client) (*Client, error) {
	server.URL = BaseURL(server.URL)
	server.Model, server.Key = strings.TrimSpace(server.Model), strings.TrimSpace(server.Key)
	address, err := url.Parse(server.URL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || address.User != nil || strings.ContainsAny(server.URL, "?#") {
		return nil, badAddress.At(problem.Place{})
	}
	preset, known := presetFor(strings.ToLower(server.Preset), address)
	switch {
	case server.Model == "":
		return nil, noModel.At(problem.Place{})
	case !known:
		return nil, badPreset.At(problem.Place{}, server.Preset, strings.Join(lists.Map(Presets(), func(p Preset) string { return p.Name }), ", "))
	case server.AtOnce < 0 || server.AtOnce > MostAtOnce || server.Timeout < 0:
		return nil, badBounds.At(problem.Place{}, MostAtOnce)
	case strings.ContainsFunc(server.Key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, malformedKey.At(problem.Place{})
	}
	server.Timeout = cmp.Or(server.Timeout, preset.timeout)
	config := openai.DefaultConfig(server.Key)
	config.BaseURL, config.HTTPClient = server.URL, newTransport(through, server.Timeout)
	return &Client{server, preset, openai.NewClientWithConfig(config), make(chan struct{}, cmp.Or(server.AtOnce, preset.atOnce))}, nil
}

// BaseURL tidies an address as people paste it.
func BaseURL(address string) string {
	return strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(address), "/"), "/chat/completions")
}

// Model returns the model's name.
func (c *Client) Model() string { return c.server.Model }

// AtOnce returns the most requests that are under way at one time.
func (c *Client) AtOnce() int { return cap(c.slots) }

// Timeout returns the longest wait for one reply.
func (c *Client) Timeout() time.Duration { return c.server.Timeout }

// Role says who speaks a message.
type Role string

// The roles.
const (
	System Role = "system"
	User   Role = "user"
)

// Message is one turn of a prompt.
type Message struct {
	Role    Role    `json:"role"`
	Content string  `json:"content"`
	Images  []Image `json:"-"`
}

// Image is a picture for a model that takes them.
type Image struct {
	MediaType string
	Data      []byte
}

// Reply is what a model said, without its thinking.
type Reply struct {
	Text string
	// CutOff is set when the model was stopped before its end.
	CutOff bool
	// Tokens counts the prompt's and the reply's, if the server says.
	Tokens int
}

// Chat sends a prompt that asks for JSON. Its error is the context's or an [*Error].
func (c *Client) Chat(ctx context.Context, messages []Message) (Reply, error) {
	return c.chat(ctx, messages, false)
}

// Try is [Client.Chat] for a trial, where a timeout is the model's own failure if its server is answering.
func (c *Client) Try(ctx context.Context, messages []Message) (Reply, error) {
	return c.chat(ctx, messages, true)
}

func (c *Client) chat(ctx context.Context, messages []Message, onTrial bool) (Reply, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return Reply{}, ctx.Err()
	}
	reply, err := c.send(ctx, messages, c.preset.maxTokens)
	if onTrial && isTimeout(err) && c.isAnswering(ctx) {
		return Reply{}, Unusable(opinion.TooSlow)
	}
	if err != nil {
		return Reply{}, cmp.Or(ctx.Err(), error(c.explain(err)))
	}
	// Some templates open the thinking themselves, so only its end is sure to be there.
	if _, after, thought := strings.Cut(reply.Text, "</think>"); thought && !strings.HasPrefix(strings.TrimSpace(reply.Text), "{") {
		reply.Text = after
	}
	reply.Text = strings.TrimSpace(reply.Text)
	return reply, nil
}

// oneTokenWait is ample for a server that is answering.
const oneTokenWait = 30 * time.Second

// isAnswering asks for one token, which even a model that repeats itself for ever gives at once.
func (c *Client) isAnswering(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, oneTokenWait)
	defer cancel()
	_, err := c.send(ctx, checkPrompt(), 1)
	return err == nil
}

func (c *Client) send(ctx context.Context, messages []Message, maxTokens int) (Reply, error) {
	request := openai.ChatCompletionRequest{Model: c.server.Model, Messages: lists.Map(messages, Message.sent),
		Temperature: c.preset.temperature, MaxTokens: maxTokens, ChatTemplateKwargs: c.preset.template}
	if c.preset.jsonObject {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
	}
	if c.preset.stream {
		return c.stream(ctx, request)
	}
	return c.complete(ctx, request)
}

func (m Message) sent() openai.ChatCompletionMessage {
	if m.Images == nil {
		return openai.ChatCompletionMessage{Role: string(m.Role), Content: m.Content}
	}
	parts := lists.Map(m.Images, func(image Image) openai.ChatMessagePart {
		address := "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
		return openai.ChatMessagePart{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: address}}
	})
	return openai.ChatCompletionMessage{Role: string(m.Role), MultiContent: append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeText, Text: m.Content})}
}

func (c *Client) complete(ctx context.Context, request openai.ChatCompletionRequest) (Reply, error) {
	response, err := c.api.CreateChatCompletion(ctx, request)
	if err != nil || len(response.Choices) == 0 {
		return Reply{}, err
	}
	choice := response.Choices[0]
	return Reply{choice.Message.Content, choice.FinishReason == openai.FinishReasonLength, response.Usage.TotalTokens}, nil
}

func (c *Client) stream(ctx context.Context, request openai.ChatCompletionRequest) (Reply, error) {
	request.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	stream, err := c.api.CreateChatCompletionStream(ctx, request)
	if err != nil {
		return Reply{}, err
	}
	defer stream.Close()
	var text strings.Builder
	for reply := (Reply{CutOff: true}); ; {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			reply.Text = text.String()
			return reply, nil
		} else if err != nil {
			return Reply{}, err
		}
		for _, choice := range chunk.Choices {
			text.WriteString(choice.Delta.Content)
			reply.CutOff = reply.CutOff && choice.FinishReason != openai.FinishReasonStop
		}
		if chunk.Usage != nil {
			reply.Tokens = chunk.Usage.TotalTokens
		}
	}
}
