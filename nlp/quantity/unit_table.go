package quantity

import (
	"math"
	"strings"
	"sync"
)

// The base dimensions. Units that convert to nothing else have one each.
const (
	length = iota
	mass
	duration
	current
	temperature
	amount
	luminosity
	angle
	information
	money
	level
	calendar // keeps 7月 apart from 7个月
	reactive // keeps var and VA apart from W
	dimensions
)

type dimension [dimensions]int8

func voltage() dimension { return dimension{length: 2, mass: 1, duration: -3, current: -1} }

// unitRow is a unit with its symbols, its Chinese names and the prefixes that it takes in practice.
type unitRow struct {
	symbols, names, prefixes string
	scale                    float64
	dimension                dimension
}

func unitRows() []unitRow {
	var (
		metre   = dimension{length: 1}
		area    = dimension{length: 2}
		volume  = dimension{length: 3}
		weight  = dimension{mass: 1}
		second  = dimension{duration: 1}
		rate    = dimension{duration: -1}
		energy  = dimension{length: 2, mass: 1, duration: -2}
		power   = dimension{length: 2, mass: 1, duration: -3}
		stress  = dimension{length: -1, mass: 1, duration: -2}
		charge  = dimension{duration: 1, current: 1}
		data    = dimension{information: 1}
		bitRate = dimension{information: 1, duration: -1}
	)
	return []unitRow{
		{"m", "米", "kdcmμn", 1, metre}, {"", "公里", "", 1e3, metre}, {"", "公分", "", 0.01, metre},
		{"", "海里", "", 1852, metre}, {"", "英里", "", 1609.344, metre}, {"ft", "英尺", "", 0.3048, metre},
		{"", "英寸", "", 0.0254, metre}, {"", "光年", "", 9.4607304725808e15, metre},
		{"ha hm²", "公顷", "", 1e4, area}, {"", "亩", "", 1e4 / 15, area},
		{"L l", "升", "mμ", 1e-3, volume},
		{"g", "克", "kmμn", 1e-3, weight}, {"", "公斤", "", 1, weight}, {"", "斤", "", 0.5, weight},
		{"t", "吨", "", 1e3, weight},
		{"s", "秒 秒钟", "mμn", 1, second}, {"min", "分钟", "", 60, second}, {"h", "小时 个小时", "", 3600, second},
		{"", "天 日 号", "", 86400, second}, {"", "个月", "", 365 * 86400 / 12, second}, {"", "月", "", 1, dimension{calendar: 1}}, {"", "年", "", 365 * 86400, second},
		{"Hz", "赫 赫兹", "mkMGT", 1, rate}, {"mhz", "", "", 1e6, rate}, {"rpm r/min", "转每分 转/分 转每分钟 转/分钟", "", 1.0 / 60, rate},
		{"N", "牛 牛顿", "k", 1, dimension{length: 1, mass: 1, duration: -2}},
		{"Nm", "牛米", "k", 1, energy},
		{"Pa", "帕 帕斯卡", "mhkMG", 1, stress}, {"mpa", "", "", 1e6, stress}, {"bar", "", "m", 1e5, stress},
		{"atm", "标准大气压 个标准大气压", "", 101325, stress}, {"mmHg", "毫米汞柱", "", 101325.0 / 760, stress},
		{"J", "焦 焦耳", "mkMG", 1, energy}, {"cal", "卡 卡路里", "k", 4.184, energy},
		{"eV", "电子伏 电子伏特", "mkMG", 1.602176634e-19, energy},
		{"Wh", "瓦时 瓦小时", "kMGT", 3600, energy},
		{"W", "瓦 瓦特", "μmkMG", 1, power},
		{"VA", "伏安", "kM", 1, dimension{length: 2, mass: 1, duration: -3, reactive: 2}},
		{"var", "乏", "kM", 1, dimension{length: 2, mass: 1, duration: -3, reactive: 1}},
		{"A", "安 安培", "nμmk", 1, dimension{current: 1}},
		{"C", "库仑", "nμm", 1, charge}, {"Ah", "安时", "m", 3600, charge},
		{"V", "伏 伏特", "μmkM", 1, voltage()},
		{"Ω \u2126 ohm", "欧 欧姆", "μmkMG", 1, dimension{length: 2, mass: 1, duration: -3, current: -2}},
		{"S", "西门子", "", 1, dimension{length: -2, mass: -1, duration: 3, current: 2}},
		{"F", "法拉", "pnμm", 1, dimension{length: -2, mass: -1, duration: 4, current: 2}},
		{"", "微法", "", 1e-6, dimension{length: -2, mass: -1, duration: 4, current: 2}},
		{"", "皮法", "", 1e-12, dimension{length: -2, mass: -1, duration: 4, current: 2}},
		{"H", "亨 亨利", "nμm", 1, dimension{length: 2, mass: 1, duration: -2, current: -2}},
		{"Wb", "韦伯", "m", 1, dimension{length: 2, mass: 1, duration: -2, current: -1}},
		{"T", "特斯拉", "μm", 1, dimension{mass: 1, duration: -2, current: -1}},
		{"K", "开尔文", "", 1, dimension{temperature: 1}},
		{"mol", "摩 摩尔", "μmk", 1, dimension{amount: 1}},
		{"cd", "坎德拉", "", 1, dimension{luminosity: 1}},
		{"lm", "流明", "", 1, dimension{luminosity: 1, angle: 2}},
		{"lx", "勒克斯", "", 1, dimension{luminosity: 1, angle: 2, length: -2}},
		{"rad", "弧度", "", 1, dimension{angle: 1}}, {"°", "", "", math.Pi / 180, dimension{angle: 1}},
		{"dB", "分贝", "", 1, dimension{level: 1}},
		{"bit bits", "比特", "kMG", 1, data}, {"Kb kb", "", "", 1e3, data}, {"Mb", "", "", 1e6, data}, {"Gb", "", "", 1e9, data},
		{"B byte bytes", "字节 个字节", "", 8, data}, {"KB kB KiB", "千字节", "", 8 << 10, data},
		{"MB MiB mb", "兆字节", "", 8 << 20, data}, {"GB GiB gb", "吉字节", "", 8 << 30, data}, {"TB TiB", "", "", 8 << 40, data},
		{"bps b/s", "", "kMG", 1, bitRate},
		{"", "元", "", 1, dimension{money: 1}},
	}
}

const celsiusZero = 273.15

// unitTable looks units up by their spelling, by their spelling in lower case, and by their first character.
type unitTable struct {
	exact, folded map[string]unit
	initials      map[rune]bool
}

var units = sync.OnceValue(func() *unitTable {
	prefixes := map[rune]struct {
		symbols, name string
		scale         float64
	}{
		'p': {"p", "皮", 1e-12}, 'n': {"n", "纳", 1e-9}, 'μ': {"μ \u00b5 u", "微", 1e-6}, 'm': {"m", "毫", 1e-3},
		'c': {"c", "厘", 0.01}, 'd': {"d", "分", 0.1}, 'h': {"h", "百", 100}, 'k': {"k", "千", 1e3},
		'M': {"M", "兆", 1e6}, 'G': {"G", "吉", 1e9}, 'T': {"T", "太", 1e12},
	}
	t := &unitTable{exact: map[string]unit{}, folded: map[string]unit{}, initials: map[rune]bool{}}
	for _, row := range unitRows() {
		t.add("", row.symbols+" "+row.names, unit{scale: row.scale, dimension: row.dimension})
		for _, p := range row.prefixes {
			scaled := unit{scale: row.scale * prefixes[p].scale, dimension: row.dimension}
			t.add(prefixes[p].name, row.names, scaled)
			for _, symbol := range strings.Fields(prefixes[p].symbols) {
				t.add(symbol, row.symbols, scaled)
			}
		}
	}
	t.add("", "℃ °C 摄氏度", unit{scale: 1, zero: celsiusZero, dimension: dimension{temperature: 1}})
	t.add("", "℉ °F 华氏度", unit{scale: 5.0 / 9, zero: 459.67 * 5 / 9, dimension: dimension{temperature: 1}})
	t.add("", "度", unit{scale: math.Pi / 180, dimension: dimension{angle: 1}, anyDegree: true})
	t.foldCase()
	return t
})

func (t *unitTable) add(prefix, spellings string, u unit) {
	for _, spelling := range strings.Fields(spellings) {
		t.exact[prefix+spelling] = u
		t.initials[[]rune(prefix + spelling)[0]] = true
	}
}

// foldCase indexes each unit in lower case, and again with its first letter as it is, wherever that names
// one unit only: KV and MVAR are clear, and mv and Mv differ.
func (t *unitTable) foldCase() {
	var ambiguous []string
	for spelling, u := range t.exact {
		for _, keep := range []int{0, 1} {
			key := string(appendFolded(nil, []rune(spelling), keep))
			if other, taken := t.folded[key]; taken && other != u {
				ambiguous = append(ambiguous, key)
			}
			t.folded[key] = u
		}
	}
	for _, key := range ambiguous {
		delete(t.folded, key)
	}
}
