#include "ui/figures/nodes.h"

#include "ui/controls/wording.h"
#include "ui/text/cells.h"

namespace shardlab::ui {

Tags tagsOf(const DesignResult& design)
{
    Tags tags;
    for (std::size_t index = 0; index < design.nodes.size(); ++index) {
        const NodeResult& node = design.nodes[index];
        if (const QString kind = qt(text::describeNode(node)); !kind.isEmpty())
            tags[index] = {kind, node.role == NodeRole::Data ? QString() : kind.left(1).toUpper()};
    }
    return tags;
}

QString withLetters(QString note, const Lineup& lineup)
{
    std::map<QString, QString> letters;
    for (const Lineup::Entry& entry : lineup) {
        for (const auto& [node, tag] : tagsOf(entry.design)) {
            if (!tag.letter.isEmpty())
                letters[tag.letter] = tag.text;
        }
    }
    for (const auto& [letter, kind] : letters)
        note += QString(" · %1 %2").arg(letter, kind);
    return note;
}

bool isPresent(const NodeResult& node, Stretch time)
{
    return time.to > toSeconds(node.joins) && time.from < toSeconds(node.leaves);
}

} // namespace shardlab::ui
