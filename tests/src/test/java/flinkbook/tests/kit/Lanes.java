package flinkbook.tests.kit;

import flinkbook.tools.client.Execution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** Reads the lanes out of a cell's HTML, as a browser would show them. */
public final class Lanes {

    private Lanes() {}

    /** For each title, the texts in each of its lanes. */
    public static Map<String, List<List<String>>> of(Execution cell) {
        Map<String, List<List<String>>> printers = new LinkedHashMap<>();
        for (Element table : Jsoup.parse(cell.html()).select("table.fb-lanes")) {
            printers.put(
                    table.previousElementSibling().text(),
                    table.select("td").stream()
                            .map(lane -> lane.select("code").stream()
                                    .map(Element::wholeText)
                                    .toList())
                            .toList());
        }
        return printers;
    }
}
