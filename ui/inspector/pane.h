#pragma once

#include "ui/controls/form.h"
#include "ui/document/vocabulary.h"

#include <QScrollArea>

#include <set>
#include <typeinfo>

namespace shardlab {
struct Diagnostic;
}

namespace shardlab::ui {

class Document;

/// A tab of forms. It states its fields afresh whenever the document changes, and remembers only which folds are open
/// and which entries chosen. Each of the reader's problems is shown at the field that is nearest to its setting.
class Pane : public QScrollArea {
public:
    /// While one lives, the fields that are stated lie one level deeper.
    class Indent {
    public:
        explicit Indent(Pane& pane) : m_pane(pane) { ++m_pane.m_depth; }
        ~Indent() { --m_pane.m_depth; }
        Q_DISABLE_COPY_MOVE(Indent)

    private:
        Pane& m_pane;
    };

    using Rewrite = std::function<std::string(const std::string&, const Scenario&)>;

    Pane(Document& document, const QString& title);

    /// Opens and chooses whatever leads to a setting, and gives its field the focus.
    void reveal(const KeyPath& path);
    void refresh();

    /// `role` tells apart several fields of one type for one slot. The field's object name is the slot's dotted path.
    template <class FieldType>
    FieldType& field(const Slot& slot, const QString& caption, const QString& help, const char* role = "")
    {
        auto& stated =
            m_form->field<FieldType>(QString::fromStdString(slot.id + typeid(FieldType).name() + role), caption, help);
        enlist(stated, slot.path, {slot.path});
        return stated;
    }

    /// States a heading over these settings, and returns whether it is open.
    bool fold(const std::string& id, const QString& title, const QString& summary, const std::vector<KeyPath>& paths,
              const QString& help = {});

    /// Which of a list's entries is chosen, given their paths. One that leads to what is being revealed is taken.
    [[nodiscard]] int chosen(const std::string& id, int count, const std::function<bool(int, const KeyPath&)>& leadsTo);
    /// A number past the end stands for the last.
    void choose(const std::string& id, int index);
    [[nodiscard]] bool hasProblem(const KeyPath& path) const;

    /// Returns why the edit was refused, or nothing.
    QString edit(const QString& description, const Rewrite& rewrite);
    void set(const KeyPath& path, const QString& caption, const Outline& value);

    [[nodiscard]] Document& document() const { return m_document; }
    /// Valid until the next change of the text.
    [[nodiscard]] Vocabulary words() const;

protected:
    virtual void state() = 0;
    /// What the slots point into.
    [[nodiscard]] virtual const Outline& root() const;

    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Stated {
        Field* field;
        std::vector<KeyPath> paths;
    };

    void enlist(Field& field, const KeyPath& name, std::vector<KeyPath> paths);
    void takeReading();
    [[nodiscard]] Field* nearestField(const KeyPath& path) const;
    void placeProblems();

    Document& m_document;
    QLabel* m_notice;
    Form* m_form;
    std::shared_ptr<const Scenario> m_scenario;
    std::vector<std::pair<KeyPath, QString>> m_problems;
    std::vector<Stated> m_stated;
    std::set<std::string> m_open;
    std::map<std::string, int> m_chosen;
    KeyPath m_target;
    int m_depth = 0;
};

/// The setting that a problem is about; empty if it lies in another file, or in none.
[[nodiscard]] KeyPath settingAtFault(const Diagnostic& diagnostic, const Document& document);
[[nodiscard]] QString dottedPath(const KeyPath& path);

} // namespace shardlab::ui
