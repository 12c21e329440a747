#pragma once

#include "models/core/quantities.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/settings.h"

#include <initializer_list>

namespace shardlab {

/// Whether a value is of the type `form` and within the setting's bounds. Reports it if not.
bool checkValue(const Item& item, const Setting& setting, SettingType form, Mistakes& mistakes);

/// The value of an item that passed checkValue.
[[nodiscard]] double quantityOf(const Item& item, SettingType form);
[[nodiscard]] std::int64_t integerOf(const Item& item);

struct Heir {
    bool inherited = false;
    bool sameKeyValues = false;  ///< Its key holds the same values as the one that it replaces.
    bool staleKeyValues = false; ///< Its own boundaries and the like are values of a key that has since changed.
};

/// One table of the file, checked against its section's declarations as it is constructed.
///
/// A setting that is wrong, misspelt or missing is reported once, and is then unsound: the getters give a stand-in,
/// and callers skip the checks that would rest on it.
class Fields {
public:
    /// `table` is null for a section that the file leaves out.
    Fields(Section section, const Item* table, Mistakes& mistakes);

    /// These settings under those of an heir's table, less those that it leaves without a use. If the table was
    /// itself inherited, it is no mistake for its own settings to have lost their use.
    [[nodiscard]] Fields extendedBy(Section section, const Item& table, Heir heir = {}) const;

    /// The same settings, as those of a section that inherits them.
    [[nodiscard]] Fields as(Section section) const;

    /// From the next heir on, this table, or none, has the values of the settings that are left out. Its tables fill in
    /// nested ones key by key.
    void setDefaults(const Item* defaults);

    /// Checks what can be checked of an heir whose base is unknown.
    static void checkOrphan(Section section, const Item& table, Mistakes& mistakes);

    /// The settings of a table that is the value of `key`.
    [[nodiscard]] Fields nested(Section section, std::string_view key) const;

    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    /// Whether its value is from `setDefaults`.
    [[nodiscard]] bool isDefault(std::string_view key) const;
    [[nodiscard]] bool sound(std::string_view key) const;

    /// Null unless it is set and sound.
    [[nodiscard]] const Item* item(std::string_view key) const;
    [[nodiscard]] std::span<const Item> entries(std::string_view key) const;

    /// Of those keys, the one set last in the chain of inheritance, or the first of equals; else the table itself.
    [[nodiscard]] const Item& blame(std::initializer_list<std::string_view> keys) const;

    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] std::int64_t integer(std::string_view key) const;
    [[nodiscard]] std::uint32_t count(std::string_view key) const { return static_cast<std::uint32_t>(integer(key)); }
    [[nodiscard]] Duration duration(std::string_view key) const { return Duration{integer(key)}; }
    [[nodiscard]] bool flag(std::string_view key) const { return text(key) == "true"; }
    [[nodiscard]] std::string_view text(std::string_view key) const;

    /// Nothing unless it is set and sound.
    template <class Quantity>
    [[nodiscard]] std::optional<Quantity> given(std::string_view key) const
    {
        if (item(key) == nullptr)
            return std::nullopt;
        if constexpr (std::is_same_v<Quantity, Duration>)
            return duration(key);
        else if constexpr (std::is_integral_v<Quantity>)
            return count(key);
        else
            return Quantity{number(key)};
    }

    template <class Enum>
    [[nodiscard]] Enum choice(std::string_view key) const
    {
        return idAt<Enum>(choiceIndex(key));
    }

    /// Checks one entry of a list or table against the declared `element`.
    [[nodiscard]] bool checkEntry(std::string_view key, const Item& entry) const;

    /// Reports the second if both are set.
    void exclude(std::string_view key, std::string_view other, std::string_view reason);

    /// Goes on as if it were not set.
    void drop(std::string_view key);

private:
    struct Entry {
        const Setting* setting = nullptr;
        const Item* item = nullptr; ///< Null for a required setting that is missing.
        int layer = 0;              ///< Higher for what is set later: by an heir, or by `--set`.
        bool sound = true;
        bool hidden = false; ///< The heir's section has another setting of this name, so it can only be blamed.
    };

    [[nodiscard]] const Setting& declared(std::string_view key) const;
    [[nodiscard]] const Entry* find(std::string_view key) const;
    [[nodiscard]] std::size_t choiceIndex(std::string_view key) const;
    [[nodiscard]] const Setting* firstUnmet(const Setting& setting) const;
    [[nodiscard]] bool conditionsAreSound(const Setting& setting) const;

    void distrustAll();
    void read(Heir heir);
    void fillDefaults();
    void put(const Entry& entry);
    void take(const Item& item, const Setting& setting);
    void refuseUnknown(const Item& item);
    void refuseUseless(const Item& item, const Condition& unmet);
    void dropUseless(Heir heir);
    void requireMissing();

    Section m_section;
    const Item* m_table;
    Mistakes* m_mistakes;
    const Item* m_defaults = nullptr;
    int m_layer = 0;
    std::vector<Entry> m_entries;
};

} // namespace shardlab
