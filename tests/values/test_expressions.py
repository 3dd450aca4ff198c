from gleanery.values.patterns.expressions import Expression


def test_a_timeout_that_other_work_caused_loses_no_value(caplog):
    expression = Expression(r"(?<![\d.])\d\d?(?:\.\d+){0,2}(?!\d)")
    compiled, interruptions = expression._compiled, [TimeoutError] * 5

    class Interrupted:
        def finditer(self, text, timeout):
            if interruptions:
                raise interruptions.pop()
            return compiled.finditer(text, timeout=timeout)

    expression._compiled = Interrupted()
    assert expression.spans("Android 14.1") == [(8, 12)]
    assert not caplog.text
