package conllu

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

const sample = "1\t水\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t沸腾\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n1\t好\t_\tADJ\t_\t_\t0\troot\t_\t_\n\n"

func TestEverySavedFormReadsAndWritesTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"clean":          sample,
		"windows":        "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"old Mac":        strings.ReplaceAll(sample, "\n", "\r"),
		"no blank lines": strings.TrimSpace(strings.ReplaceAll(sample, "\n\n", "\n")),
		"extras":         "# text = 水沸腾\n1-2\t水沸腾\t_\t_\t_\t_\t_\t_\t_\t_\n" + sample,
	} {
		sentences, err := Read(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var out strings.Builder
		if err := Write(&out, sentences); err != nil || out.String() != sample {
			t.Errorf("%s: got %q, %v", name, out.String(), err)
		}
		if want := (Token{"水", "NOUN", "NN", 1, "nsubj"}); !reflect.DeepEqual(sentences[0][0], want) {
			t.Errorf("%s: got %+v", name, sentences[0][0])
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	for text, line := range map[string]int{
		"水 沸腾": 1,
		strings.Replace(sample, "2\t沸", "3\t沸", 1):  2,
		strings.Replace(sample, "2\t沸", "-2\t沸", 1): 2,
		strings.Replace(sample, "好", "\xba\xc3", 1): 4,
	} {
		_, err := Read(strings.NewReader(text))
		if bad, ok := errors.AsType[*LineError](err); !ok || bad.Line != line {
			t.Errorf("%q: got %v, want an error on line %d", text, err, line)
		}
	}
}
