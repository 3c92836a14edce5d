from io import BytesIO

from openpyxl import load_workbook
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

SLIDE = "ppt/slides/slide1.xml"
ENGLISH = {
    "猫": "cat",
    "犬": "dog",
    "数": "count",
    "<g1>猫</g1>が好きだ。": "I like <g1>cats</g1>.",
}


def run(text, attributes=""):
    return f"<r><rPr{attributes}/><t>{text}</t></r>"


def test_a_drawingml_paragraph_keeps_its_order_of_elements(job):
    japanese, english = ' lang="ja-JP"', ' lang="en-US"'
    frame = '<p><pPr lvl="1"/>{}<br><rPr/></br>{}<endParaRPr/></p>'
    first = run("猫", ' b="1"') + run("が好", japanese) + run("きだ。", ' dirty="0"')

    found = job.parts({SLIDE: frame.format(first, run("猫\t犬"))}, ENGLISH)

    first = run("I like ", english) + run("cats", ' b="1"') + run(".", english)
    assert found[SLIDE] == frame.format(first, run("cat\tdog"))


def test_a_raised_digit_is_no_part_of_its_number(job):
    power = run("10") + run("3", ' baseline="30000"')

    found = job.parts({SLIDE: f"<p>{power}{run('匹')}</p>"}, {"[X1X]匹": "[X1X] cats"})

    assert found[SLIDE] == f"<p>{power}{run(' cats')}</p>"


def test_notes_tables_and_charts_with_their_data_are_translated(job, tmp_path):
    deck, data = Presentation(), CategoryChartData()
    data.categories = ["猫", "犬"]
    data.add_series("数", (1, 2))
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = "猫"
    slide.shapes.add_table(1, 1, 0, 0, 9, 9).table.cell(0, 0).text = "犬"
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    deck.save(tmp_path / "a.pptx")

    (slide,) = Presentation(job.file(tmp_path / "a.pptx", ENGLISH)).slides

    title, table, chart = slide.shapes
    assert title.text == slide.notes_slide.notes_text_frame.text == "cat"
    assert table.table.cell(0, 0).text == "dog"
    (plot,) = chart.chart.plots
    assert (list(plot.categories), plot.series[0].name) == (["cat", "dog"], "count")
    cells = load_workbook(BytesIO(chart.chart.part.chart_workbook.xlsx_part.blob)).active.values
    assert list(cells) == [(None, "count"), ("cat", 1), ("dog", 2)]
    assert (sorted(job.asked), job.counts.left_empty) == (sorted("猫犬数"), 0)
