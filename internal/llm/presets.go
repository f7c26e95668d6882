package llm

import (
	"net/url"
	"slices"
	"time"
)

// Preset is what one kind of server needs. Servers differ in these fields, and in no code.
type Preset struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// URL is the server's usual address.
	URL string `json:"url,omitempty"`

	// temperature is left to the server if it is 0.
	temperature float32
	// jsonObject asks for JSON by response_format. No schema is sent, since some servers refuse one.
	jsonObject bool
	stream     bool
	// maxTokens stops a model that repeats itself, where the server would not.
	maxTokens int
	// template is passed to the server's chat template.
	template map[string]any
	atOnce   int
	timeout  time.Duration
}

// steady is a temperature at which a model seldom changes its mind. The client cannot send 0.
const steady = 0.1

// A hosted service takes many requests at once. A school's own machine takes few, and slowly.
const (
	hostedAtOnce, hostedTimeout = 8, 2 * time.Minute
	localAtOnce, localTimeout   = 2, 5 * time.Minute
	localMaxTokens              = 4096
)

// Presets returns the kinds of server. The first sends only what every server takes.
func Presets() []Preset {
	noThinking := map[string]any{"enable_thinking": false}
	return []Preset{
		{Name: "compatible", Title: "OpenAI 兼容", atOnce: 4, timeout: hostedTimeout},
		{Name: "deepseek", Title: "DeepSeek", URL: "https://api.deepseek.com/v1", temperature: steady, jsonObject: true, atOnce: hostedAtOnce, timeout: hostedTimeout},
		// Its thinking models refuse a call that is not streamed.
		{Name: "qwen", Title: "通义千问", URL: "https://dashscope.aliyuncs.com/compatible-mode/v1", temperature: steady, stream: true, atOnce: hostedAtOnce, timeout: hostedTimeout},
		// Some of its models refuse any temperature but their own.
		{Name: "kimi", Title: "Kimi", URL: "https://api.moonshot.cn/v1", jsonObject: true, atOnce: 3, timeout: hostedTimeout},
		{Name: "ollama", Title: "Ollama", URL: "http://127.0.0.1:11434/v1", temperature: steady, jsonObject: true, maxTokens: localMaxTokens, atOnce: localAtOnce, timeout: localTimeout},
		{Name: "llama.cpp", Title: "llama.cpp", URL: "http://127.0.0.1:8081/v1", temperature: steady, jsonObject: true, maxTokens: localMaxTokens, template: noThinking, atOnce: localAtOnce, timeout: localTimeout},
		{Name: "vllm", Title: "vLLM", URL: "http://127.0.0.1:8000/v1", temperature: steady, jsonObject: true, maxTokens: localMaxTokens, template: noThinking, atOnce: hostedAtOnce, timeout: localTimeout},
	}
}

// presetFor returns the preset of a name, or with no name the one whose usual host an address has.
func presetFor(name string, address *url.URL) (Preset, bool) {
	presets := Presets()
	at := slices.IndexFunc(presets, func(p Preset) bool {
		usual, _ := url.Parse(p.URL)
		return p.Name == name || name == "" && usual.Host == address.Host
	})
	return presets[max(at, 0)], at >= 0 || name == ""
}
