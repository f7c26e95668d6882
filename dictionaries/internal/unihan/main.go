// Command unihan generates the character tables from Unicode's Unihan database (Debian's unicode-data).
package main

import (
	"bufio"
	"compress/bzip2"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// database maps a field name to each character's values.
type database map[string]map[rune][]string

func main() {
	folder := flag.String("from", "/usr/share/unicode", "the folder that holds Unihan_*.txt.bz2")
	flag.Parse()
	db := database{}
	for _, name := range []string{"Variants", "Readings", "OtherMappings"} {
		if err := db.read(filepath.Join(*folder, "Unihan_"+name+".txt.bz2")); err != nil {
			log.Fatal(err)
		}
	}
	for name, table := range map[string]string{"simplified.txt": db.simplified(), "pinyin.txt": db.pinyin()} {
		if err := os.WriteFile(name, []byte(table), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func (db database) read(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(bzip2.NewReader(file))
	for lines.Scan() {
		fields := strings.Split(lines.Text(), "\t")
		if len(fields) != 3 || !strings.HasPrefix(fields[0], "U+") {
			continue
		}
		if db[fields[1]] == nil {
			db[fields[1]] = map[rune][]string{}
		}
		db[fields[1]][codePoint(fields[0])] = strings.Fields(fields[2])
	}
	return lines.Err()
}

// codePoint reads "U+4E00", ignoring a source note after "<".
func codePoint(text string) rune {
	text, _, _ = strings.Cut(text, "<")
	value, _ := strconv.ParseInt(strings.TrimPrefix(text, "U+"), 16, 32)
	return rune(value)
}

// standard reports whether a character is in the Table of General Standard Chinese Characters.
func (db database) standard(char rune) bool { return db["kTGH"][char] != nil }

// everydayVariants are common Traditional forms that Unihan omits, maps oddly, or counts as standard for a rare use.
const everydayVariants = "於于 裏里 麽么 佈布 佔占 嚮向 乾干 徵征 遊游 昇升 祕秘 脩修 託托 妳你 牠它 瞭了 藉借 夥伙 蒐搜 蹤踪 " +
	"慄栗 菸烟 卽即 旣既 敎教 淸清 眞真 値值 絃弦 僱雇 鑑鉴 迺乃 盃杯 週周 彿佛 痺痹 癒愈 燬毁 摺折 洩泄 捲卷"

// simplified lists each non-standard character beside its standard form.
// A character that is itself standard (著, 覆) is left alone, since Simplified text uses it too.
func (db database) simplified() string {
	table := map[rune]rune{}
	for pair := range strings.FieldsSeq(everydayVariants) {
		table[[]rune(pair)[0]] = []rune(pair)[1]
	}
	for _, field := range []string{"kSimplifiedVariant", "kZVariant", "kSemanticVariant"} {
		for char, variants := range db[field] {
			for _, variant := range variants {
				to := codePoint(variant)
				if forms := db["kSimplifiedVariant"][to]; !db.standard(to) && forms != nil {
					to = codePoint(forms[0])
				}
				if table[char] == 0 && char <= 0xFFFF && to <= 0xFFFF && !db.standard(char) && db.standard(to) {
					table[char] = to
				}
			}
		}
	}
	var out strings.Builder
	for _, char := range slices.Sorted(maps.Keys(table)) {
		fmt.Fprintf(&out, "%c%c\n", char, table[char])
	}
	return out.String()
}

// pinyin lists the standard characters under each toneless syllable, as a pinyin keyboard offers them.
func (db database) pinyin() string {
	syllables := map[string][]rune{}
	for _, char := range slices.Sorted(maps.Keys(db["kTGHZ2013"])) {
		for _, entry := range db["kTGHZ2013"][char] {
			_, reading, _ := strings.Cut(entry, ":")
			if syllable := toneless(reading); char <= 0xFFFF && !slices.Contains(syllables[syllable], char) {
				syllables[syllable] = append(syllables[syllable], char)
			}
		}
	}
	var out strings.Builder
	for _, syllable := range slices.Sorted(maps.Keys(syllables)) {
		fmt.Fprintf(&out, "%s %s\n", syllable, string(syllables[syllable]))
	}
	return out.String()
}

func toneless(reading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(norm.NFD.String(reading), "u\u0308", "v"))
}
