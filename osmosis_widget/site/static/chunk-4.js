import{k as a}from"./chunk-8.js";var r="my-journal.jsonl",g=3e3,o=class{constructor(e,t){this.files=e;this.onMerged=t;this.mergedSize=0;this.timer=0}async store(){this.size()!==this.mergedSize&&(await this.merge(),this.mergeLater())}async merge(){this.mergedSize=this.size();try{await a(r,e=>{let t=this.size()?this.files.readFile(r,{encoding:"utf8"}):"",s=h(t,e);return s!==t&&this.files.writeFile(r,s),this.mergedSize=this.size(),h(e,t)}),this.onMerged(!0)}catch(e){console.error(e),this.onMerged(!1),this.mergeLater()}}mergeLater(){clearTimeout(this.timer),this.timer=setTimeout(()=>this.merge(),g)}size(){return this.files.analyzePath(r).exists?this.files.stat(r).size:0}};function h(i,e){if(e.startsWith(i))return e;let t=new Set(i.split(`
`)),s=e.split(`
`).filter(n=>n&&!t.has(n));return s.length?`${i}${i.endsWith(`
`)?"":`
`}${s.join(`
`)}
`:i}export{r as a,o as b,h as c};
