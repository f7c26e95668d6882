<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<!-- question: 0 -->
<question type="category"><category><text>$course$/示例</text></category></question>
<question type="multichoice"><name><text>一</text></name>
  <questiontext format="html"><text><![CDATA[<p>哪些是&nbsp;H<sub>2</sub>O？<img src="@@PLUGINFILE@@/a%20b.png"></p>]]></text><file name="a b.png" encoding="base64">iVBORw0KGgo=</file></questiontext>
  <defaultgrade>3.0000000</defaultgrade><single>false</single>
  <answer fraction="50"><text>冰</text></answer><answer fraction="-100"><text>干冰</text></answer><answer fraction="50"><text>水蒸气</text></answer>
  <tags><tag><text>物态</text></tag></tags></question>
<question type="truefalse"><questiontext><text>冰比水重。</text></questiontext>
  <answer fraction="0"><text>true</text></answer><answer fraction="100"><text>false</text></answer></question>
<question type="cloze"><questiontext format="html"><text>水在{1:NUMERICAL:=100:1}℃时{3:SA:=沸腾#对~=汽化~%50%蒸发}，这是{1:MC:化学~=物理}变化。</text></questiontext></question>
<question type="matching"><questiontext><text>配对</text></questiontext><defaultgrade>2</defaultgrade>
  <subquestion><text>钠</text><answer><text>Na</text></answer></subquestion><subquestion><text>钾</text><answer><text>K</text></answer></subquestion>
  <subquestion><text></text><answer><text>Fe</text></answer></subquestion></question>
<question type="gapselect"><questiontext><text>水结冰叫[[2]]。</text></questiontext>
  <selectoption><text>熔化</text></selectoption><selectoption><text>凝固</text></selectoption></question>
<question type="description"><questiontext><text>一段材料</text></questiontext></question>
<question type="calculated"><questiontext><text>{a}+{b}</text></questiontext><answer fraction="100"><text>{a}+{b}</text></answer></question>
</quiz>
