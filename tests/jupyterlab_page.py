"""Runs a notebook's cells in JupyterLab, in a real browser."""

import re

from playwright.sync_api import expect

# On a busy machine anywidget gives up after two seconds, and a user then runs the cell again.
MORE_PATIENCE = "{ const real = AbortSignal.timeout; AbortSignal.timeout = () => real.call(AbortSignal, 120000); }"


def open_lab(visitor, lab):
    page = visitor.context.new_page()
    page.add_init_script(MORE_PATIENCE)
    page.goto(lab.link)
    page.get_by_text("| Idle").wait_for()
    return page


def run_cell(page, number):
    """Runs a code cell, and gives its output once it has finished."""
    cell = page.locator(".jp-CodeCell").nth(number)
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.text_content()
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
    return cell.locator(".jp-OutputArea")
