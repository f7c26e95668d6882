package parser

import (
	"strings"
	"sync"
	"unicode/utf8"

	"zhubi/dictionaries"
)

// negations holds the first section of the list: the words that negate what follows.
var negations = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	section, _, _ := strings.Cut(dictionaries.Negations, "\n[")
	for line := range strings.Lines(section) {
		if word := strings.TrimSpace(line); word != "" && word[0] != '#' {
			words[word] = true
		}
	}
	return words
})

// oneOf reports whether a word is in a list separated by spaces.
func oneOf(word, list string) bool {
	for at := 0; word != ""; at++ {
		found := strings.Index(list[at:], word)
		if found < 0 {
			break
		}
		at += found
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}

func splitLast(text string) (stem, last string) {
	_, size := utf8.DecodeLastRuneInString(text)
	return text[:len(text)-size], text[len(text)-size:]
}

// isLink reports whether a word, straight after a verb, joins it to what follows.
func isLink(word string) bool { return oneOf(word, "于 为 成 到 给 向 至 自") }

// isComparison reports whether a verb compares its subject with what follows.
func isComparison(verb string) bool {
	stem, last := splitLast(verb)
	_, quality := splitLast(stem)
	return last == "于" && oneOf(quality, "大 小 高 低 多 少 强 弱 优 劣 早 晚 先 后 快 慢 长 短 重 轻 好 差 等") ||
		oneOf(verb, "超过 不如 不及")
}

// isChange reports whether a verb's 为 or 成 introduces a result.
func isChange(stem string) bool {
	_, last := splitLast(stem)
	return oneOf(last, "化 变 换 转 解 原 分 译 固 结 裂 离 育")
}

// isMotion reports whether a verb's 到, 给 or 向 introduces a destination.
func isMotion(stem string) bool {
	_, last := splitLast(stem)
	return oneOf(last, "传 递 流 移 动 送 输 运 散 指 转 交 射 迁 导")
}

func isCopula(word string) bool {
	stem, last := splitLast(word)
	return last == "是" && (stem == "" || oneOf(stem, "不 就 都 也 则 而 正 只")) || word == "为" || word == "并非"
}

func isPause(word string) bool { return oneOf(word, ", ; : 。 . ! ? \n") }
