package flinkbook.tests.browser;

import com.google.gson.Gson;

/** A notebook of one code cell. */
final class OneCell {

    private OneCell() {}

    static String notebook(String code) {
        return """
                {"cells": [{"cell_type": "code", "id": "only", "metadata": {}, "execution_count": null, "outputs": [], "source": %s}],
                 "metadata": {"kernelspec": {"name": "flinkbook", "display_name": "Flinkbook (Java)", "language": "java"}},
                 "nbformat": 4, "nbformat_minor": 5}""".formatted(new Gson().toJson(code));
    }
}
