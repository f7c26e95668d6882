package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"zhubi/internal/llm"
)

// llmFlags name a language model's server. The key comes only from the environment, where other users cannot list it.
type llmFlags struct{ llm.Server }

func (f *llmFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.URL, "llm-url", os.Getenv("ZHUBI_LLM_URL"), "`address` of an OpenAI-compatible server, to which answers are then sent; ZHUBI_LLM_URL sets the default, and ZHUBI_LLM_KEY the key")
	flags.StringVar(&f.Model, "llm-model", os.Getenv("ZHUBI_LLM_MODEL"), "`name` of the model on that server; ZHUBI_LLM_MODEL sets the default")
	flags.StringVar(&f.Preset, "llm-preset", os.Getenv("ZHUBI_LLM_PRESET"), "`kind` of server: compatible, deepseek, qwen, kimi, ollama, llama.cpp or vllm; ZHUBI_LLM_PRESET or the address sets the default")
	flags.IntVar(&f.AtOnce, "llm-at-once", 0, "most `requests` under way at one time (default: the preset's)")
	flags.DurationVar(&f.Timeout, "llm-timeout", 0, "longest wait for one reply (default: the preset's)")
	f.Key = os.Getenv("ZHUBI_LLM_KEY")
}

var errNoLLM = errors.New("this needs a language model: give --llm-url and --llm-model, with the points method")

// client returns nil if no address is given.
func (f *llmFlags) client() (*llm.Client, error) {
	switch {
	case f.URL == "":
		return nil, nil
	case f.Model == "":
		return nil, errors.New("--llm-url needs --llm-model, or ZHUBI_LLM_MODEL")
	}
	return llm.New(f.Server, nil)
}
