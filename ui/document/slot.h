#pragma once

#include "models/scenario/edit.h"
#include "models/scenario/settings.h"
#include "ui/document/outline.h"

/// A scenario's text seen through the declarations: which setting each value is, how it is built, and what it names.
namespace shardlab::ui {

enum class Noun : std::uint8_t {
    None,
    Table,
    Column,
    Expression,
    Query,
    Clients,
    Region,
    NodeType,
    Design,
    Tenant,
    File
};

struct Shape {
    enum class Many : std::uint8_t { One, Named, Listed };
    enum class Form : std::uint8_t { Scalar, Values, Record };

    Many many = Many::One;
    Form form = Form::Scalar; ///< Of the value, or of each of its entries.
    Section section{};        ///< Of a record.
    Noun names = Noun::None;  ///< What the keys of named entries stand for,
    bool defines = false;     ///< and whether it is here that those come to be.
    Noun values = Noun::None;
};

/// A place where the text has a value, or could have one. It points into the outline that it was made from.
struct Slot {
    KeyPath path;
    std::string id; ///< The path with `*` for each entry, so the same for the same setting of every table or query.
    Section owner{};
    const Setting* setting = nullptr; ///< For an entry, that of its list or table. Null at the top.
    Shape shape;
    const Outline* value = nullptr;
    std::string table; ///< Whose columns are meant here; empty for any table's.
    bool isEntry = false;

    [[nodiscard]] static Slot top(const Outline& scenario);
    /// Nothing if the declarations know no such place.
    [[nodiscard]] static std::optional<Slot> at(const Outline& scenario, const KeyPath& path);

    [[nodiscard]] bool isRecord() const { return shape.many == Shape::Many::One && shape.form == Shape::Form::Record; }
    [[nodiscard]] bool is(Section section, std::string_view key) const { return setting == findSetting(section, key); }
    /// What one scalar here must be.
    [[nodiscard]] SettingType scalarType() const;

    /// A setting of this record.
    [[nodiscard]] Slot child(const Setting& declared) const;
    /// An entry by its name or number, which need not be there yet.
    [[nodiscard]] Slot entry(const std::string& key) const;
    /// The same with another value, which may give it another shape.
    [[nodiscard]] Slot holding(const Outline& other) const;
    [[nodiscard]] std::string keyOfEntry(std::size_t index) const;
};

/// Whether the other settings of a record leave any use for this one.
[[nodiscard]] bool hasUse(const Outline& settings, const Setting& setting, Section section = Section::Design);

/// What the settings say for a key, or else their engine's default or the declared one.
[[nodiscard]] std::string choiceIn(const Outline& settings, std::string_view key, Section section = Section::Design);

[[nodiscard]] bool startsWith(const KeyPath& path, const KeyPath& prefix);
[[nodiscard]] KeyPath longer(KeyPath path, std::string_view key);
[[nodiscard]] KeyPath shorter(KeyPath path);

} // namespace shardlab::ui
