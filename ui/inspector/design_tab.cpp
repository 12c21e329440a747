#include "ui/inspector/design_tab.h"

#include "models/core/format.h"
#include "ui/controls/canvas.h"
#include "ui/controls/wording.h"
#include "ui/document/design_draft.h"
#include "ui/document/design_text.h"
#include "ui/document/document.h"
#include "ui/document/fallbacks.h"
#include "ui/document/form_edits.h"
#include "ui/document/references.h"
#include "ui/inspector/captions.h"
#include "ui/inspector/setting_fields.h"
#include "ui/inspector/verdict_field.h"

#include <QBoxLayout>
#include <QLineEdit>

#include <algorithm>

namespace shardlab::ui {
namespace {

/// The design's colour and its name, which can be typed over.
class HeadingField : public TextField {
public:
    HeadingField() : m_name(findChild<QLineEdit*>())
    {
        m_name->setObjectName("designName");
        m_captionRow->setContentsMargins(12, 0, 0, 0);
        m_column->removeWidget(m_name);
        m_captionRow->insertWidget(0, m_name, 100);
    }

    void setColor(const QColor& color)
    {
        m_color = color;
        m_name->setAccessibleName(Ui::tr("Name of the design"));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        Canvas(painter, currentTheme()).rounded({0, m_name->geometry().center().y() - 4.0, 10, 10}, 5, m_color);
    }

private:
    QLineEdit* m_name;
    QColor m_color;
};

Slot settingOf(const Slot& design, std::string_view key)
{
    return design.child(*findSetting(Section::Design, key));
}

CountField::Range rangeOf(const Slot& slot, std::int64_t least, int usual)
{
    return {static_cast<int>(least), usual, static_cast<int>(slot.setting->maximum())};
}

QString describe(const std::string& name, const Scenario& scenario)
{
    const auto type = std::ranges::find(scenario.nodeTypes, name, &NodeType::name);
    if (type == scenario.nodeTypes.end())
        return qt(name);
    const QString text = (type->workers == 1 ? Ui::tr("%1 · %2 worker") : Ui::tr("%1 · %2 workers"))
                             .arg(qt(name), QString::number(type->workers));
    return type->storage ? text + " · " + qt(formatBytes(*type->storage)) : text;
}

QString placementSummary(const Outline& settings)
{
    const std::string strategy = choiceIn(settings, "strategy");
    if (settings["salt"] || settings["pin"])
        return settings["salt"] ? Ui::tr("salted") : Ui::tr("%1 pinned").arg(settings["pin"].entries.size());
    if (strategy == "hash")
        return qt(settings["hash"] && !settings["placement"] ? settings["hash"].text : choiceIn(settings, "placement"));
    if (strategy == "geo")
        return Ui::tr("%1 zones").arg(settings["zones"].entries.size());
    return settings["boundaries"] || settings["directory"] ? Ui::tr("listed") : Ui::tr("even");
}

} // namespace

DesignTab::DesignTab(Document& document) : Pane(document, Ui::tr("Design"))
{
    connect(&document, &Document::selectionChanged, this, &Pane::refresh);
}

void DesignTab::state()
{
    const std::string& name = document().selectedDesign();
    const Outline& text = document().outline();
    m_root = withInheritance(text, {"design", name, {}});
    if (!text["design"][name])
        return;
    m_root.put(KeyPath{"design", name, "extends"}, text["design"][name]["extends"]);
    const Slot design = Slot::at(m_root, {"design", name}).value();
    const DesignDraft draft(words().scenario, text, name);
    addHeading(design);
    addKey(design, draft);
    addStrategy(design, draft);
    if (draft.isGeo())
        addZoneColumn(design, draft);
    addSetting(*this, settingOf(design, "engine"));
    addNodeType(design);
    addCounts(design, draft);
    addFolds(design);
}

void DesignTab::addHeading(const Slot& design)
{
    const std::string& name = design.path.back();
    const std::vector<std::string>& all = document().designs();
    auto& heading = field<HeadingField>(design, {}, Ui::tr("Type over the name to rename the design."));
    heading.setColor(currentTheme().design(std::ranges::find(all, name) - all.begin()));
    const auto rename = [this, name](const QString& typed) {
        QString refusal = edit(Ui::tr("renaming of a design"), [&](const std::string& text, const Scenario&) {
            return withRenamed(text, {Noun::Design, name}, typed.toStdString());
        });
        if (refusal.isEmpty())
            document().select(typed.toStdString());
        return refusal;
    };
    heading.present(qt(name), {}, rename);
    const auto duplicate = [this, name] {
        const std::string copy = nameForCopy(document().outline(), name);
        document().edit(Ui::tr("duplication of a design"),
                        [&](const std::string& text) { return withCopy(text, name, copy); });
        document().select(copy);
    };
    const auto select = [line = heading.findChild<QLineEdit*>()] {
        line->setFocus();
        line->selectAll();
    };
    Command remove{Ui::tr("Remove")};
    if (all.size() > 1) {
        remove.run = [this, name] {
            document().edit(Ui::tr("removal of a design"),
                            [&](const std::string& text) { return withRemoved(text, {Noun::Design, name}); });
        };
    }
    heading.setCommands({{Ui::tr("Duplicate"), duplicate}, {Ui::tr("Rename"), select}, remove},
                        Ui::tr("More for this design"));
}

void DesignTab::addKey(const Slot& design, const DesignDraft& draft)
{
    const Slot key = settingOf(design, "key");
    const Slot slot = draft.isGeo() ? settingOf(design, "within").child(*key.setting) : key;
    Slot own = slot;
    own.id += " at the top";
    auto& chips =
        field<ChipsField>(own, draft.isGeo() ? Ui::tr("Shard key within a zone") : Ui::tr("Shard key"), helpFor(slot));
    const auto choices = [this] {
        const DesignDraft present(words().scenario, document().outline(), document().selectedDesign());
        const std::vector<KeyChoice> followed = present.choicesForKey();
        return chipChoices(followed.empty() ? words().choices(Noun::Expression) : followed);
    };
    chips.present(qtList(draft.key()),
                  {.addLabel = Ui::tr("+ column"),
                   .chipName = Ui::tr("Key part %1"),
                   .addName = Ui::tr("Add a column to the key"),
                   .least = 1,
                   .most = maxKeyParts,
                   .choices = choices},
                  [this](const QStringList& parts) {
                      change(Ui::tr("shard key"), [&](DesignDraft& changed) { changed.setKey(utf8List(parts)); });
                  });
    annotate(*this, chips, slot);
    addVerdicts(design, {});
}

void DesignTab::addVerdicts(const Slot& place, const std::string& table)
{
    const Runner& runner = document().runner();
    if (!runner.scenario())
        return;
    field<VerdictField>({.id = place.id}, {}, Ui::tr("From the data and the queries alone, before any run."))
        .present(runner.scenario(), document().selectedDesign(), table, runner.diagnostics().empty());
}

void DesignTab::addStrategy(const Slot& design, const DesignDraft& draft)
{
    const Slot slot = settingOf(design, "strategy");
    const Scenario& scenario = words().scenario;
    std::vector<Option> options = optionsOf(*slot.setting);
    if (!draft.isGeo() && (scenario.network.regions.size() < 2 || proposeZonings(scenario).empty())) {
        options.at(indexOf(StrategyKind::Geo)).whyDisabled =
            scenario.network.regions.size() < 2
                ? Ui::tr("Geo needs two or more regions. Add them under Setup.")
                : Ui::tr("Geo needs a category column, or clients with `only`, to tell which rows belong where.");
    }
    const std::string& engine = draft.settings()["engine"].text;
    for (Option& option : options) {
        if (!engine.empty() && !engineHas(engine, option.value.toStdString()))
            option.whyDisabled = Ui::tr("%1 has no such strategy.").arg(labelOfChoice(engine));
    }
    auto& segments = field<SegmentedField>(slot, captionOf(slot), helpFor(slot));
    segments.present(options, qt(choiceIn(draft.settings(), "strategy")), [this](const QString& strategy) {
        change(Ui::tr("strategy"), [&](DesignDraft& changed) { changed.setStrategy(strategy.toStdString()); });
    });
    annotate(*this, segments, slot);
}

void DesignTab::addZoneColumn(const Slot& design, const DesignDraft& draft)
{
    const Slot slot = settingOf(design, "key");
    std::vector<Option> columns;
    for (const std::string& column : words().names(Noun::Column))
        columns.push_back({qt(column), qt(column)});
    const QString present = qtList(draft.settings()["key"].texts()).value(0);
    const auto choose = [this, present, path = slot.path](const QString& column) {
        const std::vector<Zoning> zonings = proposeZonings(words().scenario);
        const auto zoning = std::ranges::find(zonings, column.toStdString(), &Zoning::column);
        if (column == present)
            return;
        if (zoning == zonings.end())
            set(path, Ui::tr("zone column"), Outline::ofTexts({column.toStdString()}));
        else
            change(Ui::tr("zone column"), [&](DesignDraft& changed) { changed.setZoning(*zoning); });
    };
    field<ListField>(slot, Ui::tr("Zone column"),
                     Ui::tr("Its value decides a row's region. The zones are under Placement."))
        .present(columns, present, choose, present);
}

void DesignTab::addNodeType(const Slot& design)
{
    const Slot slot = settingOf(design, "node_type");
    if (slot.shape.many != ui::Shape::Many::One)
        return addSetting(*this, slot);
    std::vector<Option> types;
    for (const std::string& name : words().names(Noun::NodeType))
        types.push_back({qt(name), describe(name, words().scenario)});
    const QString value = types.size() == 1 && !*slot.value ? types.front().value : qt(slot.value->text);
    auto& list = field<ListField>(slot, captionOf(slot), helpFor(slot));
    list.present(
        types, value,
        [this, path = slot.path](const QString& type) {
            set(path, Ui::tr("node type"), Outline::ofText(type.toStdString()));
        },
        value);
    annotate(*this, list, slot);
}

void DesignTab::addCounts(const Slot& design, const DesignDraft& draft)
{
    const Slot shards = settingOf(design, "shards");
    auto& shardCount = field<CountField>(shards, captionOf(shards), helpFor(shards));
    shardCount.present(
        rangeOf(shards, draft.fewestShards(), 1024), static_cast<int>(draft.shards()),
        [this](int count) { change(Ui::tr("shards"), [&](DesignDraft& changed) { changed.setShards(count); }); });
    annotate(*this, shardCount, shards);
    Command unset{Ui::tr("Leave to the default: one a node, or the engine's")};
    if (*shards.value)
        unset.run = [this, path = shards.path] { set(path, Ui::tr("shards"), {}); };
    shardCount.setCommands({unset});

    addNodes(settingOf(design, "nodes"), draft);

    const Slot replicas = settingOf(design, "replicas");
    const auto most = static_cast<int>(std::max(draft.mostReplicas(), draft.replicas()));
    auto& copies = field<CountField>(replicas, captionOf(replicas), helpFor(replicas));
    copies.present({1, most, most}, static_cast<int>(draft.replicas()), [this](int count) {
        change(Ui::tr("replicas"),
               [&](DesignDraft& changed) { changed.set({}, "replicas", Outline::ofInteger(count)); });
    });
    annotate(*this, copies, replicas);
}

void DesignTab::addNodes(const Slot& nodes, const DesignDraft& draft)
{
    const auto add = [&](Slot slot, const std::string& region, const QString& caption) -> Field& {
        const bool spare = !region.empty() && (nodes.value->entries.size() > 1 || !*slot.value);
        slot.id += region;
        auto& count = field<CountField>(slot, caption, helpFor(nodes));
        count.present(rangeOf(nodes, spare && draft.fewestNodes(region) == 1 ? 0 : draft.fewestNodes(region), 64),
                      static_cast<int>(slot.value->integer()), [this, region](int chosen) {
                          change(Ui::tr("nodes"), [&](DesignDraft& changed) { changed.setNodes(chosen, region); });
                      });
        return count;
    };
    if (nodes.shape.many == ui::Shape::Many::One)
        return annotate(*this, add(nodes, {}, captionOf(nodes)), nodes);
    auto& heading = field<NoteField>(nodes, Ui::tr("Nodes, by region"), helpFor(nodes));
    heading.present({});
    annotate(*this, heading, nodes);
    const Indent indent(*this);
    for (const std::string& region : words().names(Noun::Region))
        add(nodes.entry(region), region, Ui::tr("Nodes in %1").arg(qt(region)));
}

void DesignTab::addFolds(const Slot& design)
{
    std::vector<const Setting*> left = settingsOf(Section::Design);
    const auto take = [&left](std::initializer_list<std::string_view> keys) {
        std::vector<const Setting*> taken;
        for (const std::string_view key : keys) {
            if (const Setting* setting = findSetting(Section::Design, key); std::erase(left, setting) > 0)
                taken.push_back(setting);
        }
        return taken;
    };
    take({"key", "strategy", "engine", "node_type", "shards", "nodes", "replicas"});
    const Outline settings = withFallbacks(design, m_root);

    std::vector<const Setting*> placement;
    for (const Setting* setting : settingsOf(Section::Sharding))
        std::ranges::copy(take({setting->key}), std::back_inserter(placement));
    std::ranges::copy(take({"pin", "shard_nodes"}), std::back_inserter(placement));
    addFold(*this, design, Ui::tr("Placement"), placement, placementSummary(settings));

    const Slot tables = design.child(*take({"table"}).front());
    if (fold(tables.id, Ui::tr("Tables"),
             tables.value->entries.empty() ? Ui::tr("all alike") : Ui::tr("%1 set apart").arg(summaryOf(tables)),
             {tables.path})) {
        const Indent indent(*this);
        addEntries(*this, tables, [this](const Slot& table) { addVerdicts(table, table.path.back()); });
    }
    const std::size_t stores =
        settings["index"].entries.size() + settings["view"].entries.size() + settings["fragment"].entries.size();
    addFold(*this, design, Ui::tr("Indexes and views"), take({"index", "view", "fragment"}),
            stores == 0 ? Ui::tr("none") : QString::number(stores));
    addFold(*this, design, Ui::tr("Replication"),
            take({"write", "read", "failover", "primary_region", "replica_regions"}),
            settings["replicas"].integer() <= 1 ? Ui::tr("none")
            : settings["failover"]              ? Ui::tr("failover")
                                                : Ui::tr("no failover"));
    addFold(*this, design, Ui::tr("Routing"),
            take({"router", "hedge", "parallelism", "pool_size", "coordinator", "cache", "quota"}));
    addFold(*this, design, Ui::tr("Transactions"), take({"commit", "commit_service"}),
            labelOfChoice(choiceIn(settings, "commit")).toLower());
    addSettings(*this, design, take({"rebalance"}));
    addFold(*this, design, Ui::tr("More"), left);
}

void DesignTab::change(const QString& what, const std::function<void(DesignDraft&)>& apply)
{
    const std::string name = document().selectedDesign();
    if (!document().outline()["design"][name])
        return;
    DesignDraft draft(words().scenario, document().outline(), name);
    apply(draft);
    document().edit(Ui::tr("change of %1").arg(what),
                    [&](const std::string& text) { return withDesign(text, name, draft.settings()); });
}

} // namespace shardlab::ui
