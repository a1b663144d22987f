from pcastudio.gui.widgets.tabs import FlatTabs


def test_many_titles_come_and_go_without_a_signal_and_the_bar_stays_in_view(qtbot):
    tabs = FlatTabs("Tables")
    qtbot.addWidget(tabs)
    tabs.show()
    many = [f"day {day}" for day in range(40)]
    with qtbot.assertNotEmitted(tabs.currentChanged):
        for titles in (many, ["Training", "day 1"]):
            tabs.set_titles(titles)
            assert [tabs.tabText(place) for place in range(tabs.count())] == titles
            assert tabs.isVisible() and tabs.tabRect(1).left() > tabs.tabRect(0).left()
