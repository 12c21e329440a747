#pragma once

#include "ui/document/design_events.h"
#include "ui/document/key_choices.h"

#include <functional>

namespace shardlab::ui {

/// One design's settings, and the changes that a form makes to them. Each change also drops or adjusts whatever it
/// would otherwise leave wrong, so that a valid design stays valid.
class DesignDraft {
public:
    /// The scenario, which must outlive the draft, gives the tables and regions; `text` is its outline.
    DesignDraft(const Scenario& scenario, const Outline& text, const std::string& design);

    [[nodiscard]] const Outline& settings() const { return m_settings; }
    [[nodiscard]] bool isGeo() const;
    /// The key that spreads rows over shards: under geo, within a zone. `table` is empty for the design's.
    [[nodiscard]] std::vector<std::string> key(const std::string& table = {}) const;
    [[nodiscard]] std::vector<KeyChoice> choicesForKey(const std::string& table = {}) const;
    [[nodiscard]] std::int64_t shards() const;
    [[nodiscard]] std::int64_t nodes() const;
    [[nodiscard]] std::int64_t fewestShards() const;
    /// `region` is empty where `nodes` is one count.
    [[nodiscard]] std::int64_t fewestNodes(const std::string& region = {}) const;
    [[nodiscard]] std::int64_t replicas() const;
    /// As many as there are nodes to put them on.
    [[nodiscard]] std::int64_t mostReplicas() const;

    void setKey(const std::vector<std::string>& parts, const std::string& table = {});
    /// Geo needs the scenario to have a zoning to propose.
    void setStrategy(const std::string& strategy);
    /// A strategy that the engine lacks gives way to its usual one.
    void setEngine(const std::string& engine);
    void setZoning(const Zoning& zoning);
    void setShards(std::int64_t count);
    void setNodes(std::int64_t count, const std::string& region = {});
    /// Any other setting, or one inside the table `group` such as "lookup". A missing value restores the default.
    void set(const std::string& group, const std::string& name, Outline value);

private:
    using Keys = std::vector<std::vector<std::string>>; ///< One for each table.

    [[nodiscard]] const Outline& settingFor(const std::string& table, std::string_view name) const;
    [[nodiscard]] bool isZoned(const std::string& table) const;
    [[nodiscard]] bool isCopied(const std::string& table) const;
    [[nodiscard]] bool hasZones() const;
    [[nodiscard]] bool followsDesign(const Table& table) const;
    [[nodiscard]] Keys keysOfTables() const;
    void giveTables(const Keys& keys);
    void setOwnKey(const std::string& table, const std::vector<std::string>& parts);
    void changeTable(const std::string& table, Outline sharding);
    void leaveGeo();
    void placeNodesInZones();
    void dropKeepingShards(const std::function<void()>& drop);
    void fitToCounts();

    const Scenario* m_scenario;
    std::string m_name;
    Outline m_settings;
    EventNeeds m_needs;
};

} // namespace shardlab::ui
