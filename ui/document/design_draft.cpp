#include "ui/document/design_draft.h"

#include "ui/document/design_text.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

void setInside(Outline& settings, std::string_view group, std::string_view name, Outline value)
{
    Outline inner = settings[group];
    inner.set(name, std::move(value));
    settings.set(group, std::move(inner));
}

void setSpreadingKey(Outline& sharding, bool geo, const std::vector<std::string>& parts)
{
    Outline spreading = geo ? sharding["within"] : sharding;
    spreading.set("key", Outline::ofTexts(parts));
    dropKeyValues(spreading);
    if (geo)
        sharding.set("within", std::move(spreading));
    else
        sharding = std::move(spreading);
}

/// Drops what names shards that are no longer there.
void fitLists(Outline& sharding, std::int64_t shards, std::int64_t pinned)
{
    if (std::ssize(sharding["boundaries"].entries) != shards - 1)
        sharding.erase("boundaries");
    Outline directory = sharding["directory"];
    std::erase_if(directory.entries, [&](const Outline& entry) { return entry.integer() >= shards - pinned; });
    sharding.set("directory", std::move(directory));
    if (sharding["salt"]["ways"].integer() > shards)
        setInside(sharding, "salt", "ways", Outline::ofInteger(shards));
}

/// A zone's lists count its own shards, whose number any change of counts may alter.
void dropZoneLists(Outline& sharding)
{
    Outline within = sharding["within"];
    dropKeyValues(within);
    sharding.set("within", std::move(within));
}

} // namespace

DesignDraft::DesignDraft(const Scenario& scenario, const Outline& text, const std::string& design)
    : m_scenario(&scenario),
      m_name(design),
      m_settings(settingsOfDesign(text, design)),
      m_needs(needsOfEvents(text, design))
{
}

bool DesignDraft::isGeo() const
{
    return isZoned({});
}

std::vector<std::string> DesignDraft::key(const std::string& table) const
{
    const Outline& inner = settingFor(table, "within")["key"];
    return (isZoned(table) && inner ? inner : settingFor(table, "key")).texts();
}

std::vector<KeyChoice> DesignDraft::choicesForKey(const std::string& table) const
{
    std::vector<KeyChoice> all;
    for (std::size_t index = 0; index < m_scenario->tables.size(); ++index) {
        const Table& candidate = m_scenario->tables[index];
        if (isCopied(candidate.name) || (table.empty() ? !followsDesign(candidate) : candidate.name != table))
            continue;
        for (KeyChoice& choice : keyChoices(*m_scenario, idAt<TableId>(index))) {
            if (std::ranges::count(all, choice.text, &KeyChoice::text) == 0)
                all.push_back(std::move(choice));
        }
    }
    return all;
}

std::int64_t DesignDraft::shards() const
{
    if (const Outline& shards = m_settings["shards"])
        return shards.integer();
    if (const Outline& boundaries = m_settings["boundaries"])
        return std::ssize(boundaries.entries) + 1;
    if (const Outline& shardNodes = m_settings["shard_nodes"])
        return std::ssize(shardNodes.entries);
    // An engine may go by the size of the data, which only the reader works out.
    const auto read = std::ranges::find(m_scenario->designs, m_name, &Design::name);
    return m_settings["engine"] && read != m_scenario->designs.end() && !read->shardPerNode
               ? std::ssize(read->commonShards)
               : nodes();
}

std::int64_t DesignDraft::nodes() const
{
    std::int64_t count = m_settings["nodes"].integer();
    for (const Outline& region : m_settings["nodes"].entries)
        count += region.integer();
    return count;
}

std::int64_t DesignDraft::fewestShards() const
{
    // Shards are dealt to the nodes in turn, and must reach every zone.
    return std::max(hasZones() ? nodes() : 1, m_needs.shards);
}

std::int64_t DesignDraft::fewestNodes(const std::string& region) const
{
    const std::int64_t elsewhere = region.empty() ? 0 : nodes() - m_settings["nodes"][region].integer();
    return std::max<std::int64_t>(1, std::max(m_needs.nodes, m_needs.removed + 1) - elsewhere);
}

std::int64_t DesignDraft::replicas() const
{
    return std::max<std::int64_t>(1, Outline::ofText(choiceIn(m_settings, "replicas")).integer());
}

std::int64_t DesignDraft::mostReplicas() const
{
    const std::vector<std::string> allowed = m_settings["replica_regions"].texts();
    const Outline& primary = m_settings["primary_region"];
    std::int64_t inAllowed = 0;
    for (const std::string& region : allowed)
        inAllowed += m_settings["nodes"][region].integer();
    std::int64_t room = nodes();
    for (const Outline& region : m_settings["nodes"].entries) {
        if (primary && primary.text != region.key)
            continue;
        if (!allowed.empty())
            room = std::min(room, inAllowed + (std::ranges::count(allowed, region.key) > 0 ? 0 : 1));
        else if (hasZones())
            room = std::min(room, region.integer());
    }
    const auto limit = static_cast<std::int64_t>(findSetting(Section::Design, "replicas")->maximum());
    return std::clamp<std::int64_t>(room - m_needs.removed, 1, limit);
}

void DesignDraft::setKey(const std::vector<std::string>& parts, const std::string& table)
{
    if (!table.empty()) {
        setOwnKey(table, parts);
        return;
    }
    Keys keys = keysOfTables();
    bool known = false;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Table& other = m_scenario->tables[index];
        std::vector<std::string> own = keyForTable(*m_scenario, idAt<TableId>(index), parts);
        known = known || !own.empty();
        if (followsDesign(other) && !own.empty())
            keys[index] = std::move(own);
        Outline sharding = m_settings["table"][other.name];
        if (!isGeo() && (followsDesign(other) || sharding["key"].texts() == parts)) {
            sharding.erase("key");
            dropKeyValues(sharding);
            changeTable(other.name, std::move(sharding));
        }
    }
    dropKeepingShards([&] { setSpreadingKey(m_settings, isGeo(), parts); });
    if (known) // A key that no table has is a slip, which the reader is left to point out.
        giveTables(keys);
}

void DesignDraft::setStrategy(const std::string& strategy)
{
    if (strategy == choiceIn(m_settings, "strategy"))
        return;
    if (strategy == "geo") {
        setZoning(proposeZonings(*m_scenario).at(0));
        return;
    }
    if (isGeo())
        leaveGeo();
    set({}, "strategy", Outline::ofText(strategy));
}

void DesignDraft::setEngine(const std::string& engine)
{
    Outline bare;
    bare.set("engine", Outline::ofText(engine));
    if (const std::string strategy = choiceIn(m_settings, "strategy"); !engineHas(engine, strategy))
        setStrategy(choiceIn(bare, "strategy"));
    else if (!m_settings["strategy"] && strategy != choiceIn(bare, "strategy"))
        m_settings.set("strategy", Outline::ofText(strategy));
    dropKeepingShards([&] { m_settings = withEngine(m_settings, engine); });
    if (engine == findSetting(Section::Design, "engine")->fallback)
        m_settings.erase("engine");
    if (replicas() > mostReplicas())
        m_settings.set("replicas", Outline::ofInteger(mostReplicas()));
}

void DesignDraft::setZoning(const Zoning& zoning)
{
    if (isGeo())
        leaveGeo();
    const Keys keys = keysOfTables();
    const std::vector<std::string> zoneKey{zoning.column};
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const std::string& table = m_scenario->tables[index].name;
        Outline own = m_settings["table"][table];
        const std::vector<std::string> ownZoneKey = keyForTable(*m_scenario, idAt<TableId>(index), zoneKey);
        if (isCopied(table))
            continue;
        if (own["strategy"] || own["nodes"] || ownZoneKey.empty()) { // It stays as it was, outside the design's zones.
            own.set("key", settingFor(table, "key"));
            if (!own["strategy"])
                own.set("strategy", Outline::ofText(choiceIn(m_settings, "strategy")));
        } else {
            own.set("key", ownZoneKey == zoneKey ? Outline{} : Outline::ofTexts(ownZoneKey));
        }
        changeTable(table, std::move(own));
    }
    if (!key().empty())
        setSpreadingKey(m_settings, true, key());
    m_settings.set("key", Outline::ofTexts(zoneKey));
    m_settings.erase("primary_region");
    m_settings.set("zones", zoning.zones);
    m_settings.set("default_zone", Outline::ofText(zoning.zones.entries.front().key));
    set({}, "strategy", Outline::ofText("geo"));
    giveTables(keys);
    placeNodesInZones();
}

void DesignDraft::setShards(std::int64_t count)
{
    m_settings.set("shards", Outline::ofInteger(count));
    fitToCounts();
}

void DesignDraft::setNodes(std::int64_t count, const std::string& region)
{
    dropKeepingShards([this] { m_settings.erase("shard_nodes"); });
    if (region.empty())
        m_settings.set("nodes", Outline::ofInteger(count));
    else
        setInside(m_settings, "nodes", region, count > 0 ? Outline::ofInteger(count) : Outline{});
    fitToCounts();
}

void DesignDraft::set(const std::string& group, const std::string& name, Outline value)
{
    if (group.empty() && name == "engine" && value)
        return setEngine(value.text);
    dropKeepingShards([&] {
        if (group.empty())
            m_settings.set(name, std::move(value));
        else
            setInside(m_settings, group, name, std::move(value));
        dropUnused(m_settings);
    });
}

const Outline& DesignDraft::settingFor(const std::string& table, std::string_view name) const
{
    const Outline& own = m_settings["table"][table][name];
    return own ? own : m_settings[name];
}

bool DesignDraft::isZoned(const std::string& table) const
{
    return settingFor(table, "strategy").text == "geo";
}

bool DesignDraft::isCopied(const std::string& table) const
{
    return m_settings["table"][table]["copied"].text == "true";
}

bool DesignDraft::hasZones() const
{
    return isGeo() ||
           std::ranges::any_of(m_scenario->tables, [this](const Table& table) { return isZoned(table.name); });
}

/// Whether the key that spreads its rows is the design's.
bool DesignDraft::followsDesign(const Table& table) const
{
    return isZoned(table.name) == isGeo() && !m_settings["table"][table.name][isGeo() ? "within" : "key"];
}

DesignDraft::Keys DesignDraft::keysOfTables() const
{
    Keys keys;
    for (const Table& table : m_scenario->tables)
        keys.push_back(key(table.name));
    return keys;
}

/// Writes a key of its own for each table that would not otherwise have the one given.
void DesignDraft::giveTables(const Keys& keys)
{
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (const std::string& table = m_scenario->tables[index].name; !isCopied(table) && key(table) != keys[index])
            setOwnKey(table, keys[index]);
    }
}

void DesignDraft::setOwnKey(const std::string& table, const std::vector<std::string>& parts)
{
    Outline own = m_settings["table"][table];
    if (isZoned(table))
        own.set("within", settingFor(table, "within"));
    setSpreadingKey(own, isZoned(table), parts);
    changeTable(table, std::move(own));
}

void DesignDraft::changeTable(const std::string& table, Outline sharding)
{
    setInside(m_settings, "table", table, std::move(sharding));
}

void DesignDraft::leaveGeo()
{
    const Keys keys = keysOfTables();
    for (const Table& table : m_scenario->tables) {
        Outline own = m_settings["table"][table.name];
        if (own["strategy"].text == "geo") { // It may have leaned on the design's zones.
            for (const char* name : {"key", "zones", "default_zone", "within"})
                own.set(name, settingFor(table.name, name));
        }
        changeTable(table.name, own["strategy"] || isCopied(table.name) ? own : Outline{});
    }
    m_settings.set("key", Outline::ofTexts(key()));
    m_settings.set("strategy", Outline::ofText(choiceIn(m_settings["within"], "strategy")));
    dropUnused(m_settings);
    giveTables(keys);
}

void DesignDraft::placeNodesInZones()
{
    const std::vector<Outline> zones = m_settings["zones"].entries;
    dropKeepingShards([this] { m_settings.erase("shard_nodes"); });
    if (!std::ranges::all_of(zones,
                             [this](const Outline& zone) { return m_settings["nodes"][zone.key].integer() > 0; })) {
        Outline regions;
        std::int64_t left = std::max(nodes(), std::ssize(zones));
        for (const Outline& zone : zones) {
            const std::int64_t remaining = std::ssize(zones) - std::ssize(regions.entries);
            regions.set(zone.key, Outline::ofInteger((left + remaining - 1) / remaining));
            left -= regions[zone.key].integer();
        }
        m_settings.set("nodes", std::move(regions));
        m_settings.erase("replica_regions");
        if (const Outline& types = m_settings["node_type"]; !types.entries.empty())
            m_settings.set("node_type", types.entries.front());
    }
    fitToCounts();
}

/// The number of shards may have been implied by a list that goes.
void DesignDraft::dropKeepingShards(const std::function<void()>& drop)
{
    const std::int64_t before = shards();
    const auto lists = [this] { return std::pair{bool(m_settings["boundaries"]), bool(m_settings["shard_nodes"])}; };
    const auto listsBefore = lists();
    drop();
    if (lists() != listsBefore)
        m_settings.set("shards", Outline::ofInteger(before));
}

void DesignDraft::fitToCounts()
{
    if (shards() < fewestShards())
        m_settings.set("shards", Outline::ofInteger(fewestShards()));
    const std::int64_t count = shards();
    if (std::ssize(m_settings["shard_nodes"].entries) != count)
        m_settings.erase("shard_nodes");
    if (const Outline& types = m_settings["node_type"];
        types.kind == Outline::Kind::List && !types.entries.empty() && std::ssize(types.entries) != nodes())
        m_settings.set("node_type", types.entries.front());

    // Pinned keys must leave a shard and a node for all the others.
    Outline pins = m_settings["pin"];
    while (!pins.entries.empty() &&
           (std::ssize(pins.entries) >= count || std::ranges::count(pins.entries, "node", &Outline::text) >= nodes()))
        pins.entries.pop_back();
    const std::int64_t pinned = std::ssize(pins.entries);
    m_settings.set("pin", std::move(pins));

    if (replicas() > mostReplicas())
        m_settings.set("replicas", Outline::ofInteger(mostReplicas()));
    fitLists(m_settings, count, pinned);
    dropZoneLists(m_settings);
    for (const Table& table : m_scenario->tables) {
        Outline own = m_settings["table"][table.name];
        if (own["nodes"]) // Its lists count shards of its own.
            continue;
        fitLists(own, count, pinned);
        dropZoneLists(own);
        changeTable(table.name, std::move(own));
    }
}

} // namespace shardlab::ui
