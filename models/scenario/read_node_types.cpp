#include "models/scenario/draft.h"
#include "models/scenario/node_presets.h"

#include <string_view>

namespace shardlab {
namespace {

constexpr std::uint32_t queuePerWorker = 1000;

constexpr std::string_view presetText =
#include "node_types.inc"
    ;

Fields settingsOfType(const Item& item, Mistakes& mistakes)
{
    static const Item presets = parseDocument(presetText, "node_types.toml");
    const Item* name = item.find("preset");
    const Item* preset = presets.find(name != nullptr ? name->text : "");
    if (preset == nullptr)
        return {Section::NodeType, &item, mistakes};
    return Fields{Section::NodeType, preset, mistakes}.extendedBy(Section::NodeType, item);
}

} // namespace

std::string_view nodeTypePresets()
{
    return presetText;
}

void readNodeTypes(const Fields& top, Draft& draft)
{
    for (const Item& item : top.entries("node_type")) {
        const Fields fields = settingsOfType(item, draft.mistakes);
        const std::uint32_t workers = fields.count("workers");
        draft.scenario.nodeTypes.push_back(
            {.name = item.key,
             .workers = workers,
             .queueLimit = fields.given<std::uint32_t>("queue_limit").value_or(queuePerWorker * workers),
             // A stand-in, where it is mistaken, keeps a goal from being blamed as well.
             .storage = fields.sound("storage") && fields.sound("preset") ? fields.given<Bytes>("storage") : Bytes{},
             .price = fields.number("price"),
             .bandwidth = fields.given<BytesPerSecond>("bandwidth"),
             .memory = fields.given<Bytes>("memory"),
             .diskRead = fields.has("memory") ? fields.duration("disk_read") : Duration{},
             .copyRate = fields.given<BytesPerSecond>("copy_rate"),
             .connections = fields.given<std::uint32_t>("connections"),
             .backupRate = fields.given<BytesPerSecond>("backup_rate"),
             .restoreRate = fields.given<BytesPerSecond>("restore_rate"),
             .alterRate = fields.given<BytesPerSecond>("alter_rate")});
    }
}

} // namespace shardlab
