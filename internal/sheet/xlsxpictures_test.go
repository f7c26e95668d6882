package sheet_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/picture"
	"zhubi/internal/picture/picturetest"
	"zhubi/internal/sheet"
)

func TestPicturesInCells(t *testing.T) {
	links := func(target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image" Target="` + target + `"/></Relationships>`
	}
	const linked = ` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"`
	for program, c := range map[string]struct {
		cell  string
		parts []string
	}{
		"WPS": {`<c r="B2" t="str"><f>_xlfn.DISPIMG("ID_1",1)</f><v>=DISPIMG("ID_1",1)</v></c>`, []string{
			"xl/cellimages.xml", `<cellImages xmlns="http://www.wps.cn/officeDocument/2017/etCustomData"` + linked + `><cellImage><pic><nvPicPr><cNvPr id="1" name="ID_1"/></nvPicPr><blipFill><blip r:embed="rId1"/></blipFill></pic></cellImage></cellImages>`,
			"xl/_rels/cellimages.xml.rels", links("media/image1.png"),
		}},
		"Excel": {`<c r="B2" t="e" vm="1"><v>#VALUE!</v></c>`, []string{
			"xl/metadata.xml", `<metadata><valueMetadata count="1"><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>`,
			"xl/richData/rdrichvalue.xml", `<rvData count="1"><rv s="0"><v>0</v><v>5</v></rv></rvData>`,
			"xl/richData/rdrichvaluestructure.xml", `<rvStructures count="1"><s t="_localImage"><k n="_rvRel:LocalImageIdentifier" t="i"/><k n="CalcOrigin" t="i"/></s></rvStructures>`,
			"xl/richData/richValueRel.xml", `<richValueRels` + linked + `><rel r:id="rId1"/></richValueRels>`,
			"xl/richData/_rels/richValueRel.xml.rels", links("../media/image1.png"),
		}},
	} {
		rows := `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>` +
			`<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row><row r="2"><c r="A2"><v>7</v></c>` + c.cell + `</row></sheetData></worksheet>`
		parts := append(c.parts, "xl/media/image1.png", string(picturetest.PNG(program)), "xl/worksheets/sheet1.xml", rows)
		excelize.NewFile().Pkg.Range(func(name, content any) bool {
			if !strings.HasSuffix(name.(string), "sheet1.xml") {
				parts = append(parts, name.(string), string(content.([]byte)))
			}
			return true
		})
		table, err := sheet.ReadTable("a.xlsx", bytes.NewReader(picturetest.Zip(parts...)), sheet.TableSpec{Rate: func(sheet.Row) int { return 1 }})
		if err != nil {
			t.Fatal(program, err)
		}
		if row := table.Rows[0]; row.Cell(1) != picture.Placeholder || len(row.Pictures(1)) != 1 || !bytes.Equal(row.Pictures(1)[0].Data, picturetest.PNG(program)) {
			t.Errorf("%s: the cell is %q, with %d pictures", program, row.Cell(1), len(row.Pictures(1)))
		}
	}
}
