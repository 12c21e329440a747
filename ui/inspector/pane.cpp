#include "ui/inspector/pane.h"

#include "models/scenario/document.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/form_edits.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QTimer>

#include <algorithm>

namespace shardlab::ui {
namespace {

/// The reader's words follow a key: "nodes: cannot be 0".
QString asSentences(const Diagnostic& diagnostic)
{
    const QString text = qt(Diagnostic{{}, diagnostic.problem, diagnostic.remedy}.text());
    return text.left(1).toUpper() + text.mid(1) + (text.endsWith('?') ? "" : ".");
}

} // namespace

KeyPath settingAtFault(const Diagnostic& diagnostic, const Document& document)
{
    if (diagnostic.origin.file != document.file() || diagnostic.origin.key.empty())
        return {};
    KeyPath path = parseKeyPath(diagnostic.origin.key);
    // A setting that is missing has no line, so its table is blamed.
    if (const std::string& problem = diagnostic.problem; problem.ends_with(" is missing"))
        path.push_back(problem.substr(0, problem.find(' ')));
    return path;
}

QString dottedPath(const KeyPath& path)
{
    std::string text;
    for (const std::string& key : path)
        text = childPath(text, key);
    return qt(text);
}

Pane::Pane(Document& document, const QString& title)
    : m_document(document),
      m_notice(
          plainLabel(Ui::tr("The text is not valid TOML. Mend it in the Text tab, or undo, to use this form."), "bad")),
      m_form(new Form)
{
    setAccessibleName(title);
    setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(scrollingContent(*this));
    column->setContentsMargins(16, 8, 14, 14);
    column->addWidget(m_notice);
    column->addWidget(m_form);
    column->addStretch();
    m_notice->hide();

    connect(&document, &Document::textChanged, this, &Pane::refresh);
    connect(&document.runner(), &Runner::changed, this, &Pane::takeReading);
    connect(&document, &Document::replaced, this, [this] {
        m_chosen.clear();
        refresh();
    });
}

void Pane::takeReading()
{
    std::vector<std::pair<KeyPath, QString>> problems;
    for (const Diagnostic& diagnostic : m_document.runner().diagnostics())
        problems.emplace_back(settingAtFault(diagnostic, m_document), asSentences(diagnostic));
    if (problems == m_problems && m_scenario == m_document.runner().scenario())
        return;
    m_problems = std::move(problems);
    m_scenario = m_document.runner().scenario();
    refresh();
}

void Pane::refresh()
{
    if (!isVisible())
        return;
    const bool readable = static_cast<bool>(m_document.outline());
    m_notice->setVisible(!readable && !m_document.text().empty());
    m_form->setEnabled(readable);
    if (!readable)
        return;
    m_stated.clear();
    state();
    placeProblems();
    m_form->finish();
}

void Pane::reveal(const KeyPath& path)
{
    m_target = path;
    refresh();
    m_target.clear();
    if (Field* field = nearestField(path)) {
        field->setFocus(Qt::TabFocusReason);
        // Its place is known only once the form has been laid out.
        QTimer::singleShot(0, field, [this, field] { ensureWidgetVisible(field, 0, viewport()->height() / 3); });
    }
}

void Pane::enlist(Field& field, const KeyPath& name, std::vector<KeyPath> paths)
{
    field.setObjectName(dottedPath(name));
    field.setDepth(m_depth);
    m_stated.push_back({&field, std::move(paths)});
}

bool Pane::fold(const std::string& id, const QString& title, const QString& summary, const std::vector<KeyPath>& paths,
                const QString& help)
{
    if (std::ranges::any_of(paths, [this](const KeyPath& path) { return startsWith(m_target, path); }))
        m_open.insert(id);
    const bool open = m_open.contains(id);
    auto& heading = m_form->field<FoldField>(qt("fold " + id), {}, help);
    enlist(heading, paths.size() == 1 ? paths.front() : KeyPath{}, paths);
    heading.present(title, summary, open, [this, id](bool opened) {
        if (opened)
            m_open.insert(id);
        else
            m_open.erase(id);
        refresh();
    });
    return open;
}

int Pane::chosen(const std::string& id, int count, const std::function<bool(int, const KeyPath&)>& leadsTo)
{
    int& index = m_chosen[id];
    for (int other = 0; other < count && !m_target.empty(); ++other)
        index = leadsTo(other, m_target) ? other : index;
    return index = std::clamp(index, 0, std::max(count - 1, 0));
}

void Pane::choose(const std::string& id, int index)
{
    m_chosen[id] = index;
    refresh();
}

bool Pane::hasProblem(const KeyPath& path) const
{
    return std::ranges::any_of(m_problems, [&](const auto& problem) { return startsWith(problem.first, path); });
}

/// Of those that are equally near, the last: a fold's own field comes after its heading.
Field* Pane::nearestField(const KeyPath& path) const
{
    Field* nearest = nullptr;
    std::size_t depth = 1;
    for (const auto& [field, paths] : m_stated) {
        for (const KeyPath& own : paths) {
            if (own.size() >= depth && startsWith(path, own)) {
                nearest = field;
                depth = own.size();
            }
        }
    }
    return nearest;
}

void Pane::placeProblems()
{
    std::map<Field*, QString> texts;
    for (const auto& [path, text] : m_problems) {
        Field* field = nearestField(path);
        if (field == nullptr || texts.contains(field))
            continue;
        // Away from its own field, a problem has to say what it is about.
        const bool own = field->objectName() == dottedPath(path);
        texts[field] =
            own ? text : Ui::tr("%1: %2").arg(dottedPath({path.begin() + (path.size() > 1 ? 1 : 0), path.end()}), text);
    }
    for (const Stated& stated : m_stated)
        stated.field->setProblem(texts[stated.field]);
}

QString Pane::edit(const QString& description, const Rewrite& rewrite)
{
    try {
        const std::string text = rewrite(m_document.text(), words().scenario);
        m_document.edit(description, [&](const std::string&) { return std::string(text); });
        return {};
    } catch (const InputError& error) {
        return asSentences(error.diagnostics().front());
    }
}

void Pane::set(const KeyPath& path, const QString& caption, const Outline& value)
{
    m_document.edit(Ui::tr("change of “%1”").arg(caption),
                    [&](const std::string& text) { return withSetting(text, words().scenario, path, value); });
}

Vocabulary Pane::words() const
{
    static const Scenario unread;
    return {root(), m_scenario ? *m_scenario : unread};
}

const Outline& Pane::root() const
{
    return m_document.outline();
}

void Pane::showEvent(QShowEvent* event)
{
    takeReading();
    refresh();
    QScrollArea::showEvent(event);
}

void Pane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        refresh();
    QScrollArea::changeEvent(event);
}

} // namespace shardlab::ui
